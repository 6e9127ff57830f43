// Builds the input of fresh/tree/skew-heap-merge.wl, and then runs it.
fields: left, right;
precondition: emp;
a := nil;
while wanted > 0 do
  wanted := wanted - 1;
  above := nil; below := a;
  while below != nil do above := below; if * then below := below.left else below := below.right fi od;
  made := new(); made.left := nil; made.right := nil;
  if above = nil then a := made
  else if above.left = nil then above.left := made else above.right := made fi fi
od;
b := nil;
while wanted2 > 0 do
  wanted2 := wanted2 - 1;
  above := nil; below := b;
  while below != nil do above := below; if * then below := below.left else below := below.right fi od;
  made := new(); made.left := nil; made.right := nil;
  if above = nil then b := made
  else if above.left = nil then above.left := made else above.right := made fi fi
od;
assume(a != nil);
root := a; tail := a; a := a.right; tail.right := tail.left;
while a != nil && b != nil do
  if * then t := a; a := b; b := t fi;
  tail.left := a; tail := a; a := a.right; tail.right := tail.left
od;
if a = nil then tail.left := b else tail.left := a fi
