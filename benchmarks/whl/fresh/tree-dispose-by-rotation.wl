fields: left, right;
precondition: bt(x);
postcondition: emp;
while x != nil do
  l := x.left;
  if l = nil then t := x.right; free(x); x := t
  else x.left := l.right; l.right := x; x := l fi
od
