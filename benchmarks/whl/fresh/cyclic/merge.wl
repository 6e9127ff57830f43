fields: next;
precondition: cls(a) * cls(b);
postcondition: cls(a);
t := a.next; a.next := b.next; b.next := t;
p := a.next;
while p != a do p := p.next od
