lk { x = nil => lk(x) | x->n',k' * lk(n') => lk(x) };
fields: next, key;
precondition: lk(x);
a := 0; b := 0; c := 0; d := 0; e := 0; n := 0;
while x != nil do
  k := x.key;
  if k < 10 then a := a + 1 elif k < 20 then b := b + 1 elif k < 30 then c := c + 1 elif k < 40 then d := d + 1 else e := e + 1 fi;
  n := n + 1; x := x.next
od;
assert(a + b + c + d + e = n && a <= n)
