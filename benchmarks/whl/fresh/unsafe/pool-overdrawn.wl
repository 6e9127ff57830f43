len { n = 0 * a = nil => len(a, n) | n > 0 * a->x' * len(x', n - 1) => len(a, n) };
fields: next;
precondition: len(pool, n) * n >= 8;
i := 0;
while i <= n do t := pool.next; free(pool); pool := t; i := i + 1 od
