/* Insertion sort of a list, with a dummy head on the stack. */
#include <stdio.h>
#include <stdlib.h>

struct item { int value; struct item *next; };

static struct item *sorted(struct item *list) {
    struct item dummy = {0, NULL};
    while (list) {
        struct item *moved = list, *at = &dummy;
        list = list->next;
        while (at->next && at->next->value < moved->value) at = at->next;
        moved->next = at->next;
        at->next = moved;
    }
    return dummy.next;
}

int main(void) {
    struct item *list = NULL;
    for (int n = rand() % 100; n > 0; n--) {
        struct item *it = malloc(sizeof *it);
        *it = (struct item){rand(), list};
        list = it;
    }
    list = sorted(list);
    while (list) {
        struct item *next = list->next;
        printf("%d\n", list->value);
        free(list);
        list = next;
    }
}
