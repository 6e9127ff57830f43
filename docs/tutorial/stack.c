#include <stdlib.h>
struct node { struct node *next; };
int main(void) {
  struct node *top = NULL, *p;
  for (int n = rand(); n > 0; n--) { p = malloc(sizeof *p); p->next = top; top = p; }
  while (top) { p = top; top = top->next; free(p); }
}
