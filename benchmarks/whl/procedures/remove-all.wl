// Frees every cell with a given key.
fields: next, key;
proc remove(x, k) returns (r) {
  if x = nil then return nil fi;
  rest := remove(x.next, k);
  if x.key = k then free(x); return rest fi;
  x.next := rest;
  return x
}
precondition: ls2(a, nil) * unwanted > 0;
postcondition: ls2(a, nil);
a := remove(a, unwanted)
