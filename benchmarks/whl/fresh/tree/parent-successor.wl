fields: left, right, parent;
precondition: ptree(root, nil) * root != nil;
x := root;
while * do if x.left != nil && * then x := x.left elif x.right != nil then x := x.right else break fi od;
if x.right != nil then x := x.right; while x.left != nil do x := x.left od
else
  p := x.parent;
  while p != nil && x = p.right do x := p; p := p.parent od
fi
