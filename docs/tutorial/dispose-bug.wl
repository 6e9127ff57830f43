fields: next;
precondition: ls(x,nil);
postcondition: emp;
while x != nil do
  free(x);
  x := x.next
od
