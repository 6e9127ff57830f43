// Interleaves two lists; the arguments trade places at each call.
fields: next;
proc interleave(a, b) returns (r) {
  if a = nil then return b fi;
  a.next := interleave(b, a.next);
  return a
}
precondition: ls(x, nil) * ls(y, nil);
postcondition: ls(z, nil);
z := interleave(x, y)
