// Stops at the first cell that holds the key, if there is one.
keyed { x = nil => keyed(x) | x->n',k' * keyed(n') => keyed(x) };
fields: next, key;
spec "stops at the key" { precondition: keyed(x); }
spec "does not pass it" { precondition: x = head * head->n',k * keyed(n'); postcondition: x = head * true; }
while ?? && x.?? != ?? do x := x.?? od;
assert(x = nil || x.key = k)
