// Builds the input of sll/partition-stable.wl, and then runs it.
fields: next;
precondition: emp;
head := nil;
while wanted > 0 do
  wanted := wanted - 1;
  made := new(); made.next := head; head := made
od;
low := new();
high := new();
low_tail := low;
high_tail := high;
while head!=nil do
  if * then
    low_tail.next := head;
    low_tail := head
  else
    high_tail.next := head;
    high_tail := head
  fi;
  head := head.next
od;
high_tail.next := nil;
first_high := high.next;
low_tail.next := first_high;
head := low.next;
free(low);
free(high);
cur := head;
while cur!=nil do
  cur := cur.next
od
