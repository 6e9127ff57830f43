// Builds the input of sll/split-alternating.wl, and then runs it.
fields: next;
precondition: emp;
head := nil;
while wanted > 0 do
  wanted := wanted - 1;
  made := new(); made.next := head; head := made
od;
this_pile := nil;
other_pile := nil;
while head!=nil do
  node := head;
  head := head.next;
  node.next := this_pile;
  this_pile := other_pile;
  other_pile := node
od;
while this_pile!=nil do
  victim := this_pile;
  this_pile := this_pile.next;
  free(victim)
od;
while other_pile!=nil do
  victim := other_pile;
  other_pile := other_pile.next;
  free(victim)
od
