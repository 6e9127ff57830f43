/* A hash set with four chained buckets. */
#include <stdlib.h>

#define BUCKETS 4

struct entry { unsigned key; struct entry *chain; };

static struct entry *table[BUCKETS];

static int has(unsigned key) {
    for (struct entry *e = table[key % BUCKETS]; e; e = e->chain)
        if (e->key == key) return 1;
    return 0;
}

static void add(unsigned key) {
    if (has(key)) return;
    struct entry *e = malloc(sizeof *e);
    e->key = key;
    e->chain = table[key % BUCKETS];
    table[key % BUCKETS] = e;
}

int main(void) {
    for (int n = rand(); n > 0; n--) add((unsigned)rand());
    for (int i = 0; i < BUCKETS; i++) {
        while (table[i]) {
            struct entry *e = table[i];
            table[i] = e->chain;
            free(e);
        }
    }
}
