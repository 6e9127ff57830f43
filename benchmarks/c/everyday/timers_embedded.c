/* Timers on an intrusive list, found again with container_of, and fired through a function pointer. */
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#define container_of(p, type, member) ((type *)((char *)(p) - offsetof(type, member)))

struct hook { struct hook *next; };
struct timer { int due; void (*fire)(int); struct hook hook; };

static void ring(int due) { printf("ring at %d\n", due); }
static void buzz(int due) { printf("buzz at %d\n", due); }

static void schedule(struct hook *head, int due) {
    struct timer *t = malloc(sizeof *t);
    t->due = due;
    t->fire = due > 100 ? ring : buzz;
    while (head->next && container_of(head->next, struct timer, hook)->due <= due) head = head->next;
    t->hook.next = head->next;
    head->next = &t->hook;
}

int main(void) {
    struct hook pending = {NULL};
    for (int n = rand(); n > 0; n--) schedule(&pending, rand());
    while (pending.next) {
        struct timer *t = container_of(pending.next, struct timer, hook);
        pending.next = t->hook.next;
        t->fire(t->due);
        free(t);
    }
}
