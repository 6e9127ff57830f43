fields: next;
precondition: ls(a, nil) * ls(b, nil);
sum := nil; carry := nil;
while a != nil || b != nil || carry != nil do
  c := new(); c.next := sum; sum := c; carry := nil;
  if (a != nil || b != nil) && * then carry := c fi;
  if a != nil then a := a.next fi;
  if b != nil then b := b.next fi
od
