fields: next;
precondition: ls(pool, nil) * n >= 0;
postcondition: emp;
used := nil;
while n > 0 do
  if pool = nil then c := new() else c := pool; pool := c.next fi;
  c.next := used; used := c;
  if * then c := used; used := c.next; c.next := pool; pool := c fi;
  n := n - 1
od;
while used != nil do c := used; used := c.next; free(c) od;
while pool != nil do c := pool; pool := c.next; free(c) od
