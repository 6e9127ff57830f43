fields: left, right;
precondition: bt(x);
s := nil; n := 0;
while x != nil || s != nil do
  if x = nil then c := s; x := c.left; s := c.right; free(c)
  else n := n + 1; c := new(); c.left := x.right; c.right := s; s := c; x := x.left fi
od;
assert(n >= 0)
