len { x = nil * n = 0 => len(x, n) | n > 0 * x->y' * len(y', n - 1) => len(x, n) };
fields: next;
spec "any length" { precondition: len(x, n); postcondition: x = nil; }
spec "two cells" safety { precondition: len(x, n) * n = 2; }
while n > 0 do t := x.next; free(x); x := t; n := n - 1 od
