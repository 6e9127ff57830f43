lk { x = nil => lk(x) | x->n',k' * lk(n') => lk(x) };
fields: next, key;
precondition: lk(x) * x != nil;
lo := x.key; hi := x.key; p := x.next;
while p != nil do
  if p.key < lo then lo := p.key fi;
  if p.key > hi then hi := p.key fi;
  p := p.next
od;
d := 0; while lo != hi do lo := lo + 1; d := d + 1 od
