fields: next;
precondition: ls(x, nil);
d := new(); d.next := x; end := nil;
while d.next != end do
  p := d; c := d.next;
  while c.next != end do
    n := c.next;
    if * then c.next := n.next; n.next := c; p.next := n; p := n else p := c; c := n fi
  od;
  end := c
od
