fields: left, right;
precondition: bt(root);
x := root; s := nil;
while x != nil || s != nil do
  while x != nil do c := new(); c.left := x; c.right := s; s := c; x := x.left od;
  c := s; s := s.right; n := c.left; free(c); x := n.right
od
