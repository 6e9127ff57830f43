fields: left, right;
precondition: bt(root);
postcondition: dls(root, nil);
x := root;
while x != nil do
  if x.left != nil then
    p := x.left; while p.right != nil do p := p.right od;
    p.right := x.right; x.right := x.left; x.left := nil
  fi;
  x := x.right
od
