asc { x = nil => asc(x, lo) | lo <= k' * x->n', k' * asc(n', k') => asc(x, lo) };
strict { x = nil => strict(x, lo) | lo < k' * x->n', k' * strict(n', k') => strict(x, lo) };
fields: next, key;
precondition: asc(x, 1);
postcondition: strict(x, 0);
p := x;
while p != nil && p.next != nil do
  q := p.next;
  if q.key = p.key then p.next := q.next; free(q) else p := q fi
od
