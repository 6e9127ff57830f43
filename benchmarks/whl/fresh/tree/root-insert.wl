fields: left, right;
precondition: bt(x) * x != nil;
postcondition: bt(x);
while x.left != nil do l := x.left; x.left := l.right; l.right := x; x := l od
