asc { x = nil => asc(x, lo) | lo <= k' * x->n', k' * asc(n', k') => asc(x, lo) };
desc { x = nil => desc(x, hi) | k' <= hi * x->n', k' * desc(n', k') => desc(x, hi) };
fields: next, key;
precondition: asc(x, 0);
postcondition: desc(y, top');
y := nil;
while x != nil do t := x.next; x.next := y; y := x; x := t od
