fields: next;
precondition: ls(h, t) * t->nil;
while h != t do
  c := h; h := c.next;
  if * then free(c) else c.next := nil; t.next := c; t := c fi
od
