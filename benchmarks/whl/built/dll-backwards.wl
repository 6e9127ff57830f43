// Appends to a doubly linked list, and frees it from the tail.
fields: next, prev;
precondition: emp;
postcondition: emp;

h := nil; t := nil;
while n > 0 do
  n := n - 1; c := new(); c.next := nil; c.prev := t;
  if t = nil then h := c else t.next := c fi; t := c
od;
while t != nil do c := t; t := t.prev; free(c) od
