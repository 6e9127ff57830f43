fields: next;
precondition: ls(a, nil) * ls(b, nil) * ls(c, nil) * ls(d, nil);
out := nil;
while a != nil && b != nil && c != nil && d != nil do
  if * then t := a; a := a.next elif * then t := b; b := b.next elif * then t := c; c := c.next else t := d; d := d.next fi;
  t.next := out; out := t
od;
while out != nil do out := out.next od
