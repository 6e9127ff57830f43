fields: next;
precondition: ls(x,nil);
postcondition: emp;
while x != nil do
  rest := x.next;
  free(x);
  x := rest
od
