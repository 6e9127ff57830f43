fields: next, prev;
precondition: DLL(a, nil, u', nil) * DLL(b, nil, v', nil);
h := new(); h.prev := nil; t := h;
while a != nil && b != nil do
  if * then c := a; a := a.next else c := b; b := b.next fi;
  t.next := c; c.prev := t; t := c
od;
if a = nil then a := b fi;
t.next := a;
if a != nil then a.prev := t fi;
while t.next != nil do t := t.next od;
while t != h do t := t.prev od
