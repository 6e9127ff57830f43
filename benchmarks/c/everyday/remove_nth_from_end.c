/* Removes the k-th cell from the end, with a leading and a trailing pointer. */
#include <stdlib.h>

typedef struct node { long id; struct node *next; } node;

static node *remove_from_end(node *head, int k) {
    node *lead = head, *trail = head;
    if (k < 1) return head;
    for (; k > 0; k--) {
        if (!lead) return head;
        lead = lead->next;
    }
    if (!lead) {
        node *rest = head->next;
        free(head);
        return rest;
    }
    while (lead->next) {
        lead = lead->next;
        trail = trail->next;
    }
    node *gone = trail->next;
    trail->next = gone->next;
    free(gone);
    return head;
}

int main(void) {
    node *head = NULL;
    for (int n = rand(); n > 0; n--) {
        node *p = malloc(sizeof(node));
        p->id = n;
        p->next = head;
        head = p;
    }
    head = remove_from_end(head, rand());
    for (node *next; head; head = next) {
        next = head->next;
        free(head);
    }
}
