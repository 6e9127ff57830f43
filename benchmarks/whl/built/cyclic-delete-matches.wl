// Builds the input of cyclic/delete-matches.wl, and then runs it.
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
  if * then
    prev.next := succ;
    free(cur)
  else
    prev := cur
  fi;
  cur := succ
od;
if * then
  succ := head.next;
  if prev=head then
    free(head);
    head := nil
  else
    prev.next := succ;
    free(head);
    head := succ
  fi
fi;
if head!=nil then
  cur := head.next;
  while cur!=head do
    cur := cur.next
  od
fi
