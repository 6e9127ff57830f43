fields: next;
precondition: ls(x, nil) * r->s' * ls(s', r);
y := nil;
while x != nil do t := x.next; x.next := y; y := x; x := t od;
p := r.next;
while p != r do p := p.next od;
while y != nil do y := y.next od
