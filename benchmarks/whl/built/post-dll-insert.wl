// Builds the input of post/dll-insert.wl, and then runs it.
fields: next, prev;
precondition: emp;
head := nil; tail := nil;
while wanted > 0 do
  wanted := wanted - 1;
  made := new(); made.next := nil; made.prev := tail;
  if tail = nil then head := made else tail.next := made fi;
  tail := made
od;
p := head;
while p != nil do
  if * then break fi;
  p := p.next
od;
c := new();
c.next := p;
if p = nil then
  c.prev := tail;
  tail := c
else
  c.prev := p.prev;
  p.prev := c
fi;
if c.prev = nil then head := c else c.prev.next := c fi
