three { x = nil => three(x) | x->a', b', c' * three(c') * three(a') * three(b') => three(x) };
fields: lo, eq, hi;
precondition: three(t);
postcondition: three(t);
p := t;
while p != nil do if * then p := p.lo elif * then p := p.eq else p := p.hi fi od
