// Builds the input of nested/lists-flatten.wl, and then runs it.
fields: next, down;
precondition: emp;
rows := nil;
while wanted > 0 do
  wanted := wanted - 1;
  made := new();
  if rows = nil || * then made.next := rows; made.down := nil; rows := made
  else made.down := rows.down; rows.down := made fi
od;
dummy := new();
dummy.next := nil;
dummy.down := nil;
tail := dummy;
while rows!=nil do
  item := rows.down;
  tail.down := item;
  while item!=nil do
    tail := item;
    item := item.down
  od;
  row := rows;
  rows := rows.next;
  free(row)
od;
flat := dummy.down;
free(dummy);
item := flat;
while item!=nil do
  item := item.down
od
