// Builds a skip list of two levels by insertion, and frees it.
fields: next, express;
precondition: emp;
postcondition: emp;

head := new(); tail := new();
head.next := tail; head.express := tail; tail.next := nil; tail.express := nil;
while n > 0 do
  n := n - 1;
  tower := head;
  while tower.express != tail && * do tower := tower.express od;
  p := tower;
  while p.next != tower.express && * do p := p.next od;
  c := new(); c.next := p.next; c.express := nil; p.next := c;
  if * then c.express := tower.express; tower.express := c fi
od;
while head != nil do c := head; head := head.next; free(c) od
