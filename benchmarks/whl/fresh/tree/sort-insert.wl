fields: left, right;
precondition: dls(x, nil) * bt(root);
postcondition: bt(root);
while x != nil do
  c := x; x := x.right; c.left := nil; c.right := nil;
  parent := nil; p := root;
  while p != nil do
    parent := p;
    if * then p := p.left; side := nil else p := p.right; side := c fi
  od;
  if parent = nil then root := c elif side = nil then parent.left := c else parent.right := c fi
od
