// Builds the input of fresh/tree/link-reversal-descent.wl, and then runs it.
fields: left, right;
precondition: emp;
x := nil;
while wanted > 0 do
  wanted := wanted - 1;
  above := nil; below := x;
  while below != nil do above := below; if * then below := below.left else below := below.right fi od;
  made := new(); made.left := nil; made.right := nil;
  if above = nil then x := made
  else if above.left = nil then above.left := made else above.right := made fi fi
od;
up := nil;
while x != nil do t := x.left; x.left := up; up := x; x := t od;
while up != nil do t := up.left; up.left := x; x := up; up := t od
