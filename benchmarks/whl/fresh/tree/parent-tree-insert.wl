fields: left, right, parent;
precondition: ptree(root, nil) * root != nil;
postcondition: ptree(root, nil);
p := root; c := new(); c.left := nil; c.right := nil;
while true do
  if * then if p.left = nil then p.left := c; break fi; p := p.left
  else if p.right = nil then p.right := c; break fi; p := p.right fi
od;
c.parent := p;
while p.parent != nil do p := p.parent od
