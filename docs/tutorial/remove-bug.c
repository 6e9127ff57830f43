#include <stdio.h>
#include <stdlib.h>

struct node { struct node *next; int key; };

struct node *without_negatives(struct node *head) {
  struct node **link = &head;
  while (*link) {
    struct node *p = *link;
    if (p->key < 0) {
      *link = p->next;
      free(p);
    }
    link = &p->next;
  }
  return head;
}

int main(void) {
  struct node *list = NULL;
  int key;
  for (int n = 0; n < 1000 && scanf("%d", &key) == 1; n++) {
    struct node *p = malloc(sizeof *p);
    p->key = key;
    p->next = list;
    list = p;
  }
  list = without_negatives(list);
  while (list) {
    struct node *rest = list->next;
    printf("%d\n", list->key);
    free(list);
    list = rest;
  }
}
