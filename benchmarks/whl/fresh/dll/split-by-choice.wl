fields: next, prev;
precondition: DLL(x, nil, t', nil);
postcondition: DLL(a, nil, u', nil) * DLL(b, nil, v', nil);
a := nil; b := nil;
while x != nil do
  c := x; x := x.next; c.prev := nil;
  if * then c.next := a; if a != nil then a.prev := c fi; a := c
  else c.next := b; if b != nil then b.prev := c fi; b := c fi
od
