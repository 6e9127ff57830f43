fields: next;
precondition: ls(x, nil);
postcondition: ls(x, nil);
d := new(); d.next := x; p := d;
while p.next != nil && p.next.next != nil do
  a := p.next; b := a.next; a.next := b.next; b.next := a; p.next := b; p := a
od;
x := d.next; free(d)
