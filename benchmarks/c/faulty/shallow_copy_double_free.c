/* A struct copy shares the block that both copies then free. */
#include <stdlib.h>

struct box { int *content; int label; };

static struct box make(int label) {
    struct box b = {malloc(sizeof(int)), label};
    *b.content = label;
    return b;
}

static void discard(struct box b) { free(b.content); }

int main(void) {
    struct box a = make(rand()), b = a.label > 1000 ? a : make(0);
    discard(a);
    discard(b);
}
