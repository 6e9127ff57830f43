// Builds the input of fresh/sll/add-digit-lists.wl, and then runs it.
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
sum := nil; carry := nil;
while a != nil || b != nil || carry != nil do
  c := new(); c.next := sum; sum := c; carry := nil;
  if (a != nil || b != nil) && * then carry := c fi;
  if a != nil then a := a.next fi;
  if b != nil then b := b.next fi
od
