// A predicate without cells states what the loop computes.
doubled { n = 0 * v = 1 => doubled(n, v)
        | n > 0 * doubled(n - 1, w') * v = (2 * w') => doubled(n, v) };
precondition: n >= 0;
postcondition: doubled(n, v);
i := 0; v := 1;
while i < n invariant doubled(i, v) * i <= n do v := v + v; i := i + 1 od
