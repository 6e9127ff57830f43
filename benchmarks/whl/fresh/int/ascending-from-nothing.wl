asc { x = nil => asc(lo, x) | lo <= k' * x->k', n' * asc(k', n') => asc(lo, x) };
fields: key, next;
precondition: n >= 0;
postcondition: asc(0, x);
x := nil;
while n > 0 do c := new(); c.key := n; c.next := x; x := c; n := n - 1 od
