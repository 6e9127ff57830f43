lk { x = nil => lk(x) | x->n',k' * lk(n') => lk(x) };
fields: next, key;
precondition: lk(x);
postcondition: lk(s);
s := nil;
while x != nil do
  c := x; x := x.next;
  if s = nil || c.key <= s.key then c.next := s; s := c
  else p := s; while p.next != nil && p.next.key < c.key do p := p.next od; c.next := p.next; p.next := c fi
od;
p := s;
while p != nil && p.next != nil do
  if p.key = p.next.key then d := p.next; p.next := d.next; free(d) else p := p.next fi
od
