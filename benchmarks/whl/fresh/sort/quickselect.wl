fields: next;
precondition: ls(x, nil);
while x != nil do
  pivot := x; x := x.next; low := nil; high := nil;
  while x != nil do
    t := x.next;
    if * then x.next := low; low := x else x.next := high; high := x fi;
    x := t
  od;
  if * then x := low else x := high fi
od
