// Counts the cells of a list. Try: while_prove -T --explain length.wl
fields: next;
precondition: ls(x,nil);
n := 0;
while x != nil do
  n := n + 1;
  x := x.next
od;
assert(n >= 0)
