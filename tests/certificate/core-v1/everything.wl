// Every construct that lowering numbers or names.
len { emp => len(nil, 0) | n > 0 * x->y', _ * len(y', n - 1) => len(x, n) };
fields: next, key;
spec "all" termination {
  precondition: len(x, n + 1) * ls2(y, z') * z'->nil, 3 \/ x = nil * true;
  postcondition: x->_, (2 * n) * true;
}
spec "bare" { precondition: emp; }
while x != nil && !(x.key > n || *) invariant len(x, m') do
  if x.next = nil then break elif x.next.key % n = 0 then continue else x.next.next := new() fi;
  assume(true);
  assert(x.key >= -n / 2);
  x.key := x.key + 1;
  free(x.next);
  x := *
od;
if false then stop fi;
y := x;
return
