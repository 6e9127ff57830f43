low { a = b => low(b, a) | a != b * a->n', nil * low(b, n') => low(b, a) };
skips { a = nil => skips(a) | a->n', e' * low(e', n') * skips(e') => skips(a) };
fields: next, express;
precondition: skips(h) * h != nil;
postcondition: skips(h);
top := h;
while top.express != nil && * do top := top.express od;
p := top;
while p.next != top.express && * do p := p.next od;
c := new(); c.next := p.next; p.next := c;
if * then c.express := top.express; top.express := c else c.express := nil fi
