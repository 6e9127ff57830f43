seg { a = b => seg(b, a) | a != b * a->n' * seg(b, n') => seg(b, a) };
fields: next;
precondition: seg(nil, x);
postcondition: seg(nil, s);
s := nil;
while x != nil do
  c := x; x := x.next;
  p := nil; q := s;
  while q != nil && * do p := q; q := q.next od;
  c.next := q;
  if p = nil then s := c else p.next := c fi
od
