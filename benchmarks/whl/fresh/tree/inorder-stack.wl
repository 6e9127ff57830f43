fields: left, right;
precondition: bt(x);
s := nil;
while x != nil || s != nil do
  if x != nil then c := new(); c.left := x; c.right := s; s := c; x := x.left
  else c := s; s := s.right; n := c.left; free(c); x := n.right; free(n) fi
od
