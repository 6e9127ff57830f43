fields: next;
precondition: ls(jobs, nil) * ls(spare, nil);
postcondition: ls(spare, nil);
used := nil;
while jobs != nil do
  t := jobs.next; free(jobs); jobs := t;
  if * then
    if spare = nil then c := new() else c := spare; spare := spare.next fi;
    c.next := used; used := c
  elif used != nil then c := used; used := used.next; c.next := spare; spare := c fi
od;
while used != nil do c := used; used := used.next; c.next := spare; spare := c od
