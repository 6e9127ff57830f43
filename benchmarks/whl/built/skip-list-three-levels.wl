// Pushes towers of up to three levels, searches from the top, and frees them.
fields: l1, l2, l3;
precondition: emp;
postcondition: emp;

head := new(); head.l1 := nil; head.l2 := nil; head.l3 := nil;
while n > 0 do
  n := n - 1;
  c := new(); c.l1 := head.l1; c.l2 := nil; c.l3 := nil; head.l1 := c;
  if * then
    c.l2 := head.l2; head.l2 := c;
    if * then c.l3 := head.l3; head.l3 := c fi
  fi
od;
p := head;
while p.l3 != nil && * do p := p.l3 od;
stop3 := p.l3;
while p.l2 != stop3 && * do p := p.l2 od;
stop2 := p.l2;
while p.l1 != stop2 && * do p := p.l1 od;
while head != nil do c := head; head := head.l1; free(c) od
