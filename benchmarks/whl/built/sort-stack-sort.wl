// Builds the input of fresh/sort/stack-sort.wl, and then runs it.
fields: next;
precondition: emp;
x := nil;
while wanted > 0 do
  wanted := wanted - 1;
  made := new(); made.next := x; x := made
od;
out := nil;
while x != nil do
  c := x; x := x.next; held := nil;
  while out != nil && * do t := out.next; out.next := held; held := out; out := t od;
  c.next := out; out := c;
  while held != nil do t := held.next; held.next := out; out := held; held := t od
od
