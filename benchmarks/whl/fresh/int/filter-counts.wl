len { n = 0 * a = nil => len(a, n) | n > 0 * a->x', k' * len(x', n - 1) => len(a, n) };
fields: next, key;
precondition: len(x, n);
postcondition: len(y, n - dropped);
y := nil; dropped := 0;
while x != nil do
  t := x.next;
  if x.key % 2 = 0 then x.next := y; y := x else free(x); dropped := dropped + 1 fi;
  x := t
od
