fields: next;
precondition: ls(x, nil);
p := x;
while p != nil do c := new(); c.next := p.next; p.next := c; p := c.next od;
p := x; twins := nil;
while p != nil do c := p.next; p.next := c.next; c.next := twins; twins := c; p := p.next od
