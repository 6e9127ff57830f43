// Frees a tree by rotating it into a list.
fields: left, right;
precondition: bt(x);
postcondition: emp;
while x != nil do
  l := x.left;
  if ?? then
    r := x.??;
    free(x);
    x := ??
  else
    x.?? := l.??;
    l.?? := ??;
    x := ??
  fi
od
