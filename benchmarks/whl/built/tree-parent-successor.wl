// Builds the input of fresh/tree/parent-successor.wl, and then runs it.
fields: left, right, parent;
precondition: emp;
root := nil;
while wanted > 0 do
  wanted := wanted - 1;
  above := nil; below := root;
  while below != nil do above := below; if * then below := below.left else below := below.right fi od;
  made := new(); made.left := nil; made.right := nil; made.parent := above;
  if above = nil then root := made
  else if above.left = nil then above.left := made else above.right := made fi fi
od;
assume(root != nil);
x := root;
while * do if x.left != nil && * then x := x.left elif x.right != nil then x := x.right else break fi od;
if x.right != nil then x := x.right; while x.left != nil do x := x.left od
else
  p := x.parent;
  while p != nil && x = p.right do x := p; p := p.parent od
fi
