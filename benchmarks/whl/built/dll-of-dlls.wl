// A doubly linked list of doubly linked lists.
record Row { down, up, items }
record Item { next, prev }
precondition: emp;
postcondition: emp;

top := nil;
while n > 0 do
  n := n - 1;
  if top = nil || * then
    r := new Row(); r.down := top; r.up := nil; r.items := nil;
    if top != nil then top.up := r fi; top := r
  else
    c := new Item(); c.next := top.items; c.prev := nil;
    if top.items != nil then top.items.prev := c fi; top.items := c
  fi
od;
while top != nil do
  while top.items != nil do c := top.items; top.items := c.next; if c.next != nil then assert(c.next.prev = c) fi; free(c) od;
  r := top; top := top.down; free(r)
od
