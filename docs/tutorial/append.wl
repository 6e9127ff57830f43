fields: next;
proc append(x, y) returns (r)
  precondition: ls(x, nil) * ls(y, nil);
  postcondition: ls(r, nil);
{
  if x = nil then return y fi;
  x.next := append(x.next, y);
  return x
}
precondition: ls(a, nil) * ls(b, nil) * cls(ring);
postcondition: ls(both, nil) * cls(ring);
both := append(a, b)
