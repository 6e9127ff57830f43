// Cells come in threes, and are freed in threes.
fields: next;
precondition: emp;
postcondition: emp;

h := nil;
while n > 0 do
  n := n - 1;
  a := new(); b := new(); c := new(); a.next := b; b.next := c; c.next := h; h := a
od;
while h != nil do
  a := h; b := a.next; c := b.next; h := c.next; free(a); free(b); free(c)
od
