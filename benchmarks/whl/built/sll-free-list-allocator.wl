// Builds the input of fresh/sll/free-list-allocator.wl, and then runs it.
fields: next;
precondition: emp;
jobs := nil;
while wanted > 0 do
  wanted := wanted - 1;
  made := new(); made.next := jobs; jobs := made
od;
spare := nil;
while wanted2 > 0 do
  wanted2 := wanted2 - 1;
  made := new(); made.next := spare; spare := made
od;
used := nil;
while jobs != nil do
  t := jobs.next; free(jobs); jobs := t;
  if * then
    if spare = nil then c := new() else c := spare; spare := spare.next fi;
    c.next := used; used := c
  elif used != nil then c := used; used := used.next; c.next := spare; spare := c fi
od;
while used != nil do c := used; used := used.next; c.next := spare; spare := c od
