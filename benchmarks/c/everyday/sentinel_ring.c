/* A doubly linked ring with a sentinel: append, drop the negative values, and clear. */
#include <stdio.h>
#include <stdlib.h>

typedef struct link { struct link *prev, *next; int value; } link;

static void append(link *ring, int value) {
    link *l = malloc(sizeof *l);
    l->value = value;
    l->prev = ring->prev;
    l->next = ring;
    ring->prev->next = l;
    ring->prev = l;
}

static void drop(link *l) {
    l->prev->next = l->next;
    l->next->prev = l->prev;
    free(l);
}

int main(void) {
    link ring;
    int value;
    ring.prev = ring.next = &ring;
    for (int n = rand(); n > 0 && scanf("%d", &value) == 1; n--) append(&ring, value);
    for (link *l = ring.next, *after; l != &ring; l = after) {
        after = l->next;
        if (l->value < 0) drop(l);
    }
    while (ring.next != &ring) drop(ring.next);
}
