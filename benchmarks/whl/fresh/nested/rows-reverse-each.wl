fields: next, row;
precondition: lsls(m);
postcondition: lsls(out);
out := nil;
while m != nil do
  c := m.row; r := nil;
  while c != nil do t := c.row; c.row := r; r := c; c := t od;
  m.row := r; t := m.next; m.next := out; out := m; m := t
od
