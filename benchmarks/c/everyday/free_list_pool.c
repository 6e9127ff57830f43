/* A pool that keeps returned objects for reuse. */
#include <stdlib.h>

struct object { int uses; struct object *next; };

static struct object *spare, *busy;

static void take(void) {
    struct object *o = spare;
    if (o) spare = o->next;
    else o = calloc(1, sizeof *o);
    o->uses++;
    o->next = busy;
    busy = o;
}

static void give_back(void) {
    struct object *o = busy;
    if (!o) return;
    busy = o->next;
    o->next = spare;
    spare = o;
}

int main(void) {
    for (unsigned rounds = (unsigned)rand(); rounds != 0; rounds--) {
        if (rand() & 1) take();
        else give_back();
    }
    while (busy) give_back();
    while (spare) {
        struct object *o = spare;
        spare = o->next;
        free(o);
    }
}
