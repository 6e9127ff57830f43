// Builds the input of sll/append.wl, and then runs it.
fields: next;
precondition: emp;
front := nil;
while wanted > 0 do
  wanted := wanted - 1;
  made := new(); made.next := front; front := made
od;
back := nil;
while wanted2 > 0 do
  wanted2 := wanted2 - 1;
  made := new(); made.next := back; back := made
od;
if front=nil then
  front := back
else
  last := front;
  succ := last.next;
  while succ!=nil do
    last := succ;
    succ := succ.next
  od;
  last.next := back
fi;
while front!=nil do
  victim := front;
  front := front.next;
  free(victim)
od
