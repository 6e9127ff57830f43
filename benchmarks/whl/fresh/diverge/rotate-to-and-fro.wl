fields: left, right;
precondition: bt(x) * x != nil;
while x.left != nil || x.right != nil do
  if x.left != nil then l := x.left; x.left := l.right; l.right := x; x := l
  else r := x.right; x.right := r.left; r.left := x; x := r fi
od
