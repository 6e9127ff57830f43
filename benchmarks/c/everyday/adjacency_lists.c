/* A list of vertices, each with a list of edges: build, count, and free. */
#include <stdio.h>
#include <stdlib.h>

struct edge { int target, weight; struct edge *next; };
struct vertex { int id; struct edge *edges; struct vertex *next; };

static void add_edge(struct vertex *from, int target) {
    struct edge *e = malloc(sizeof *e);
    e->target = target;
    e->weight = 1;
    e->next = from->edges;
    from->edges = e;
}

static long count_edges(const struct vertex *v) {
    long count = 0;
    for (; v; v = v->next)
        for (const struct edge *e = v->edges; e; e = e->next) count++;
    return count;
}

int main(void) {
    struct vertex *graph = NULL;
    for (int id = rand(); id > 0; id--) {
        struct vertex *v = calloc(1, sizeof *v);
        v->id = id;
        v->next = graph;
        graph = v;
        for (int k = rand() % 8; k > 0; k--) add_edge(v, rand());
    }
    printf("%ld\n", count_edges(graph));
    while (graph) {
        struct vertex *v = graph;
        graph = v->next;
        while (v->edges) {
            struct edge *e = v->edges;
            v->edges = e->next;
            free(e);
        }
        free(v);
    }
}
