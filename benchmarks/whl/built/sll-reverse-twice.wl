// Builds the input of sll/reverse-twice.wl, and then runs it.
fields: next;
precondition: emp;
head := nil;
while wanted > 0 do
  wanted := wanted - 1;
  made := new(); made.next := head; head := made
od;
reversed := nil;
while head!=nil do
  succ := head.next;
  head.next := reversed;
  reversed := head;
  head := succ
od;
while reversed!=nil do
  succ := reversed.next;
  reversed.next := head;
  head := reversed;
  reversed := succ
od
