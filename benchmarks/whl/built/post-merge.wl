// Builds the input of post/merge.wl, and then runs it.
fields: next;
precondition: emp;
a := nil;
while wanted > 0 do
  wanted := wanted - 1;
  made := new(); made.next := a; a := made
od;
b := nil;
while wanted2 > 0 do
  wanted2 := wanted2 - 1;
  made := new(); made.next := b; b := made
od;
dummy := new();
tail := dummy;
while a != nil && b != nil do
  if * then
    tail.next := a;
    a := a.next
  else
    tail.next := b;
    b := b.next
  fi;
  tail := tail.next
od;
if a != nil then tail.next := a else tail.next := b fi;
out := dummy.next;
free(dummy)
