// Builds the input of dll/dispose-from-both-ends.wl, and then runs it.
fields: next, prev;
precondition: emp;
head := nil; tail := nil;
while wanted > 0 do
  wanted := wanted - 1;
  made := new(); made.next := nil; made.prev := tail;
  if tail = nil then head := made else tail.next := made fi;
  tail := made
od;
while head!=nil do
  if * then
    victim := head;
    head := head.next;
    if head=nil then
      tail := nil
    else
      head.prev := nil
    fi
  else
    victim := tail;
    tail := tail.prev;
    if tail=nil then
      head := nil
    else
      tail.next := nil
    fi
  fi;
  free(victim)
od
