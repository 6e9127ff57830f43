nats { x = nil => nats(x) | k' >= 0 * x->k', n' * nats(n') => nats(x) };
fields: key, next;
precondition: nats(x);
postcondition: nats(x) * sum >= top * top >= 0;
sum := 0; top := 0; p := x;
while p != nil do sum := sum + p.key; if p.key > top then top := p.key fi; p := p.next od
