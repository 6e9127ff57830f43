// Sets every key to the value that a predicate demands.
keyed { x = nil => keyed(x) | x->n',k' * k' = 0 * keyed(n') => keyed(x) };
high { x = nil => high(x) | x->n',k' * k' > 99 * high(n') => high(x) };
fields: next, key;
precondition: keyed(x);
postcondition: high(x);
p := x;
while p != nil do
  ??;
  ??
od
