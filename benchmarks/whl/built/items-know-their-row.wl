// Each item of a nested list points to its row.
record Row { down, items }
record Item { next, row }
precondition: emp;
postcondition: emp;

top := nil;
while n > 0 do
  n := n - 1;
  if top = nil || * then r := new Row(); r.down := top; r.items := nil; top := r
  else c := new Item(); c.row := top; c.next := top.items; top.items := c fi
od;
while top != nil do
  while top.items != nil do c := top.items; c.row.items := c.next; free(c) od;
  r := top; top := top.down; free(r)
od
