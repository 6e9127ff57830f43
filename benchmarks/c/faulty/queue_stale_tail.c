/* Taking the last cell of a queue leaves its tail pointing at the freed cell. */
#include <stdlib.h>

struct job { struct job *next; };
struct queue { struct job *head, *tail; };

static void enqueue(struct queue *q) {
    struct job *j = calloc(1, sizeof *j);
    if (q->tail) q->tail->next = j;
    else q->head = j;
    q->tail = j;
}

static void dequeue(struct queue *q) {
    struct job *j = q->head;
    if (!j) return;
    q->head = j->next;
    free(j);
}

int main(void) {
    struct queue q = {NULL, NULL};
    for (int n = rand(); n > 0; n--) {
        if (rand() % 2) enqueue(&q);
        else dequeue(&q);
    }
    while (q.head) dequeue(&q);
}
