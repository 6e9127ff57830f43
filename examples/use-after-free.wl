// Frees each cell before it reads the link. Try: while_prove use-after-free.wl
fields: next;
precondition: ls(x,nil);
while x != nil do
  free(x);
  x := x.next
od
