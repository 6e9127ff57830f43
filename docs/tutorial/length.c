#include <stddef.h>

struct node { struct node *next; int key; };

/*@ nodes { x = NULL => nodes(x, 0)
          | x->node{next: y'} * nodes(y', n - 1) => nodes(x, n) } */

/*@ precondition: nodes(list, n);
    postcondition: nodes(list, n) * result = n; */
int length(struct node *list) {
  int count = 0;
  //@ invariant nodes_seg(list, n, p, n - count) * nodes(p, n - count)
  //@ decreases cells(p)
  for (struct node *p = list; p; p = p->next) count++;
  return count;
}
