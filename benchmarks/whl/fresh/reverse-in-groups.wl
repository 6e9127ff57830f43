fields: next;
precondition: ls(x, nil);
postcondition: ls(head, nil);
head := nil; tail := nil;
while x != nil do
  first := x; r := x; x := x.next; r.next := nil;
  while x != nil && * do t := x.next; x.next := r; r := x; x := t od;
  if tail = nil then head := r else tail.next := r fi;
  tail := first
od
