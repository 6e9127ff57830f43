fields: left, right;
precondition: bt(a) * bt(b) * a != nil;
postcondition: bt(root);
root := a; tail := a; a := a.right; tail.right := tail.left;
while a != nil && b != nil do
  if * then t := a; a := b; b := t fi;
  tail.left := a; tail := a; a := a.right; tail.right := tail.left
od;
if a = nil then tail.left := b else tail.left := a fi
