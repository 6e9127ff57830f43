// Builds the input of dll/remove-matches.wl, and then runs it.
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
  after := cur.next;
  if * then
    before := cur.prev;
    if before=nil then
      head := after
    else
      before.next := after
    fi;
    if after=nil then
      tail := before
    else
      after.prev := before
    fi;
    free(cur)
  fi;
  cur := after
od;
cur := tail;
while cur!=nil do
  cur := cur.prev
od
