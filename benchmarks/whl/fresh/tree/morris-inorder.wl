fields: left, right;
precondition: bt(x);
while x != nil do
  if x.left = nil then x := x.right
  else
    p := x.left;
    while p.right != nil && p.right != x do p := p.right od;
    if p.right = nil then p.right := x; x := x.left else p.right := nil; x := x.right fi
  fi
od
