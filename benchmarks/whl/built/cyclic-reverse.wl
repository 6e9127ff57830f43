// Builds the input of cyclic/reverse.wl, and then runs it.
fields: next;
precondition: emp;
head := new(); head.next := head;
while wanted > 0 do
  wanted := wanted - 1;
  made := new(); made.next := head.next; head.next := made
od;
prev := head;
cur := head.next;
while cur!=head do
  succ := cur.next;
  cur.next := prev;
  prev := cur;
  cur := succ
od;
head.next := prev;
cur := head.next;
while cur!=head do
  cur := cur.next
od
