any { x = nil => any(x) | x->n', k' * any(n') => any(x) };
fields: next, key;
precondition: any(x);
while x != nil do if x.key > 0 then x.key := x.key - 1 else x := x.next fi od
