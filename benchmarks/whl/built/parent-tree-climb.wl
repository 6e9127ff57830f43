// Builds a tree with parent pointers, and climbs from a leaf to the root.
fields: left, right, parent;
precondition: emp;

root := new(); root.left := nil; root.right := nil; root.parent := nil;
while n > 0 do
  n := n - 1;
  p := root;
  while p.left != nil && p.right != nil do if * then p := p.left else p := p.right fi od;
  c := new(); c.left := nil; c.right := nil; c.parent := p;
  if p.left = nil then p.left := c else p.right := c fi
od;
p := root;
while p.left != nil do p := p.left; assert(p.parent.left = p) od
