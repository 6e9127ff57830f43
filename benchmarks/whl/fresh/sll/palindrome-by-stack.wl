fields: next;
precondition: ls(x, nil);
postcondition: ls(x, nil);
p := x; s := nil;
while p != nil do c := new(); c.next := s; s := c; p := p.next od;
p := x;
while p != nil do c := s; s := s.next; free(c); p := p.next od
