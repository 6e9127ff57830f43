fields: next;
precondition: ls(a, m') * ls(b, m') * ls(m', nil);
p := a; q := b;
while p != nil && q != nil do p := p.next; q := q.next od;
while p != nil do p := p.next; a := a.next od;
while q != nil do q := q.next; b := b.next od;
while a != b do a := a.next; b := b.next od
