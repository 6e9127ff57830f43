members { a = b => members(h, a, b) | a != b * a->n', h * members(h, n', b) => members(h, a, b) };
fields: next, owner;
precondition: s->a', u' * members(s, a', nil) * t->b', v' * members(t, b', nil);
postcondition: s->a', u' * members(s, a', nil);
p := t;
while p.next != nil do p := p.next; p.owner := s od;
p.next := s.next; s.next := t.next; free(t)
