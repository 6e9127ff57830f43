// Builds the input of sll/delete-last.wl, and then runs it.
fields: next;
precondition: emp;
head := new(); head.next := nil;
while wanted > 0 do
  wanted := wanted - 1;
  made := new(); made.next := head; head := made
od;
prev := nil;
last := head;
succ := last.next;
while succ!=nil do
  prev := last;
  last := succ;
  succ := last.next
od;
if prev=nil then
  head := nil
else
  prev.next := nil
fi;
free(last);
cur := head;
while cur!=nil do
  cur := cur.next
od
