fields: left, right;
precondition: bt(x);
postcondition: emp;
s := new(); s.left := x; s.right := nil;
while s != nil do
  c := s; x := c.left; s := c.right; free(c);
  if x != nil then
    c := new(); c.left := x.left; c.right := s; s := c;
    c := new(); c.left := x.right; c.right := s; s := c;
    free(x)
  fi
od
