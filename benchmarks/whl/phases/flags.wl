lk { x = nil => lk(x) | x->n',k' * lk(n') => lk(x) };
fields: next, key;
precondition: lk(x);
neg := 0; big := 0; odd := 0; zero := 0;
while x != nil do
  k := x.key;
  if k < 0 then neg := 1 fi; if k > 99 then big := 1 fi; if k % 2 = 1 then odd := 1 fi; if k = 0 then zero := 1 fi;
  x := x.next
od;
assert(neg + big + odd + zero >= 0)
