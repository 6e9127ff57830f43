// Builds the input of dll/walk-forward.wl, and then runs it.
fields: next, prev;
precondition: emp;
head := nil; tail := nil;
while wanted > 0 do
  wanted := wanted - 1;
  made := new(); made.next := nil; made.prev := tail;
  if tail = nil then head := made else tail.next := made fi;
  tail := made
od;
cur := head;
while cur!=nil do
  before := cur.prev;
  if before!=nil then
    again := before.next
  fi;
  cur := cur.next
od
