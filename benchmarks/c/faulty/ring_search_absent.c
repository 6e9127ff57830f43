/* The search in a ring never stops if the key is absent. */
#include <stdlib.h>

struct seat { int guest; struct seat *right; };

int main(void) {
    struct seat *first = malloc(sizeof *first), *s;
    first->guest = 0;
    first->right = first;
    for (int n = rand() % 10; n > 0; n--) {
        s = malloc(sizeof *s);
        s->guest = n;
        s->right = first->right;
        first->right = s;
    }
    int wanted = rand();
    for (s = first; s->guest != wanted; s = s->right) {}
    return 0;
}
