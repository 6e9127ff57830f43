fields: next;
precondition: ls(h, t) * t->nil;
while h != nil do
  a := new(); b := new(); a.next := b; b.next := nil; t.next := a; t := b;
  c := h; h := c.next; free(c)
od
