/* Builds a tree of bounded depth, copies its mirror image, and measures it. */
#include <stdio.h>
#include <stdlib.h>

struct t { struct t *l, *r; };

static struct t *join(struct t *l, struct t *r) {
    struct t *n = malloc(sizeof *n);
    n->l = l;
    n->r = r;
    return n;
}

static struct t *grow(int depth) {
    if (depth <= 0 || rand() % 3 == 0) return NULL;
    struct t *l = grow(depth - 1);
    return join(l, grow(depth - 1));
}

static struct t *mirror(const struct t *n) {
    if (!n) return NULL;
    struct t *l = mirror(n->r);
    return join(l, mirror(n->l));
}

static int height(const struct t *n) {
    if (!n) return 0;
    int a = height(n->l), b = height(n->r);
    return 1 + (a > b ? a : b);
}

static void fell(struct t *n) {
    while (n) {
        struct t *r = n->r;
        fell(n->l);
        free(n);
        n = r;
    }
}

int main(void) {
    struct t *a = grow(rand()), *b = mirror(a);
    printf("%d %d\n", height(a), height(b));
    fell(a);
    fell(b);
}
