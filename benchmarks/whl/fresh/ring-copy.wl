fields: next;
precondition: cls(r);
postcondition: cls(r) * cls(c);
c := new(); t := c; p := r.next;
while p != r do n := new(); t.next := n; t := n; p := p.next od;
t.next := c
