fifo { h = nil * t = nil => fifo(t, h) | ls(h, t) * t->nil => fifo(t, h) };
fields: next;
precondition: fifo(t1, h1) * fifo(t2, h2);
postcondition: fifo(t2, h2) * h1 = nil;
while h1 != nil do
  c := h1; h1 := c.next; c.next := nil;
  if t2 = nil then h2 := c else t2.next := c fi;
  t2 := c
od
