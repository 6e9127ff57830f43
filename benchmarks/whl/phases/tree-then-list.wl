fields: left, right;
precondition: bt(t);
postcondition: bt(t);
trail := nil; p := t;
while p != nil do
  c := new(); c.left := trail; c.right := nil; trail := c;
  if * then p := p.left else p := p.right fi
od;
while trail != nil do c := trail; trail := c.left; free(c) od
