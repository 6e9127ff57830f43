any { x = nil => any(x) | x->n', k' * any(n') => any(x) };
fields: next, count;
precondition: any(x);
postcondition: any(x);
p := x;
while p != nil do
  if p.count > 1 then c := new(); c.count := p.count - 1; c.next := p.next; p.count := 1; p.next := c fi;
  p := p.next
od
