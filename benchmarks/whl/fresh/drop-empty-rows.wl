fields: next, row;
precondition: lsls(m);
postcondition: lsls(m);
before := nil; r := m;
while r != nil do
  t := r.next;
  if r.row = nil then
    if before = nil then m := t else before.next := t fi;
    free(r)
  else before := r fi;
  r := t
od
