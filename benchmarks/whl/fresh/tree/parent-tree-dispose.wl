fields: left, right, parent;
precondition: ptree(x, nil);
while x != nil do
  if x.left != nil then t := x.left; x.left := nil; x := t
  elif x.right != nil then t := x.right; x.right := nil; x := t
  else t := x.parent; free(x); x := t fi
od
