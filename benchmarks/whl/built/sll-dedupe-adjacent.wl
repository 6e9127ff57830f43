// Builds the input of sll/dedupe-adjacent.wl, and then runs it.
fields: next;
precondition: emp;
head := nil;
while wanted > 0 do
  wanted := wanted - 1;
  made := new(); made.next := head; head := made
od;
cur := head;
while cur!=nil do
  succ := cur.next;
  if succ=nil then
    cur := nil
  else
    if * then
      after := succ.next;
      cur.next := after;
      free(succ)
    else
      cur := succ
    fi
  fi
od
