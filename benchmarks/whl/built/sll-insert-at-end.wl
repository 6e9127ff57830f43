// Builds the input of sll/insert-at-end.wl, and then runs it.
fields: next;
precondition: emp;
head := nil;
while wanted > 0 do
  wanted := wanted - 1;
  made := new(); made.next := head; head := made
od;
node := new();
node.next := nil;
if head=nil then
  head := node
else
  last := head;
  succ := last.next;
  while succ!=nil do
    last := succ;
    succ := last.next
  od;
  last.next := node
fi;
cur := head;
while cur!=nil do
  cur := cur.next
od
