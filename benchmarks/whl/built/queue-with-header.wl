// A header holds both ends of a queue.
record Queue { front, back }
record Item { next }
precondition: emp;
postcondition: emp;

q := new Queue(); q.front := nil; q.back := nil;
while n > 0 do
  n := n - 1;
  if * then
    c := new Item(); c.next := nil;
    if q.back = nil then q.front := c else q.back.next := c fi; q.back := c
  else
    if q.front != nil then c := q.front; q.front := c.next; if q.front = nil then q.back := nil fi; free(c) fi
  fi
od;
while q.front != nil do c := q.front; q.front := c.next; free(c) od;
free(q)
