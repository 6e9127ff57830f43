// Every node has two children or none.
fields: left, right;
precondition: emp;

root := new(); root.left := nil; root.right := nil;
while n > 0 do
  n := n - 1; p := root;
  while p.left != nil do if * then p := p.left else p := p.right fi od;
  a := new(); a.left := nil; a.right := nil; b := new(); b.left := nil; b.right := nil;
  p.left := a; p.right := b
od
