fields: next;
precondition: ls(x, nil);
postcondition: ls(done, nil);
done := nil;
while x != nil do
  first := x; r := nil;
  t := x.next; x.next := r; r := x; x := t;
  while x != nil && * do t := x.next; x.next := r; r := x; x := t od;
  first.next := x;
  x := r.next; r.next := done; done := r
od
