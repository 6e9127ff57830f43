fields: next;
precondition: ls(x, nil);
out := nil;
while x != nil do
  c := x; x := x.next; held := nil;
  while out != nil && * do t := out.next; out.next := held; held := out; out := t od;
  c.next := out; out := c;
  while held != nil do t := held.next; held.next := out; out := held; held := t od
od
