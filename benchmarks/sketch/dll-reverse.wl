// Reverses a doubly linked list in place.
fields: next, prev;
precondition: DLL(x,nil,last,nil) * x = first;
postcondition: DLL(last,nil,first,nil);
while x != nil do
  t := x.next;
  ??;
  ??;
  ??;
  x := t;
  u := nil
od
