any { x = nil => any(x) | x->n', k' * any(n') => any(x) };
within { x = nil => within(lo, hi, x) | lo <= k' * k' <= hi * x->n', k' * within(lo, hi, n') => within(lo, hi, x) };
fields: next, key;
precondition: any(x) * lo <= hi;
postcondition: within(lo, hi, x);
p := x;
while p != nil do
  if p.key < lo then p.key := lo elif p.key > hi then p.key := hi fi;
  p := p.next
od
