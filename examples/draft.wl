// Frees a list, but does not say that x is one. Try: while_abduce -T draft.wl
fields: next;
postcondition: emp;
while x != nil do
  t := x;
  x := x.next;
  free(t)
od
