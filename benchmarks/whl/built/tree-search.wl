// Builds the input of tree/search.wl, and then runs it.
fields: left, right;
precondition: emp;
root := nil;
while wanted > 0 do
  wanted := wanted - 1;
  above := nil; below := root;
  while below != nil do above := below; if * then below := below.left else below := below.right fi od;
  made := new(); made.left := nil; made.right := nil;
  if above = nil then root := made
  else if above.left = nil then above.left := made else above.right := made fi fi
od;
found := nil;
cur := root;
while cur!=nil do
  if * then
    found := cur;
    cur := nil
  else
    if * then
      cur := cur.left
    else
      cur := cur.right
    fi
  fi
od
