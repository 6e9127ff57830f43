fields: left, right, parent;
precondition: ptree(root, nil) * root != nil;
x := root;
while * do if x.left != nil && * then x := x.left elif x.right != nil then x := x.right else break fi od;
while x.parent != nil do
  p := x.parent; g := p.parent;
  if p.left = x then m := x.right; p.left := m; x.right := p else m := x.left; p.right := m; x.left := p fi;
  if m != nil then m.parent := p fi;
  p.parent := x; x.parent := g;
  if g != nil then if g.left = p then g.left := x else g.right := x fi fi
od
