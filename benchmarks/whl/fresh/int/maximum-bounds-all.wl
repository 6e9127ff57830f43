any { x = nil => any(x) | x->n', k' * any(n') => any(x) };
below { x = nil => below(x, m) | k' <= m * x->n', k' * below(n', m) => below(x, m) };
fields: next, key;
precondition: any(x);
postcondition: below(x, m);
m := 0; p := x;
while p != nil do if p.key > m then m := p.key fi; p := p.next od
