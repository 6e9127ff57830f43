/* Splits a list into its odd and its even values, and joins the two parts. */
#include <stdlib.h>

struct cell { int n; struct cell *rest; };
struct chain { struct cell *first, *last; };

static void put(struct chain *c, struct cell *p) {
    p->rest = NULL;
    if (c->last) c->last->rest = p;
    else c->first = p;
    c->last = p;
}

static struct cell *odd_first(struct cell *p) {
    struct chain odd = {0}, even = {0};
    while (p) {
        struct cell *rest = p->rest;
        put(p->n % 2 ? &odd : &even, p);
        p = rest;
    }
    if (!odd.last) return even.first;
    odd.last->rest = even.first;
    return odd.first;
}

int main(void) {
    struct cell *list = NULL, *p;
    for (int n = rand(); n > 0; n--) {
        p = malloc(sizeof *p);
        p->n = rand();
        p->rest = list;
        list = p;
    }
    for (list = odd_first(list); (p = list); free(p)) list = p->rest;
}
