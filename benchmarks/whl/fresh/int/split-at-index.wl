len { n = 0 * a = b => len(n, a, b) | n > 0 * a->x' * len(n - 1, x', b) => len(n, a, b) };
fields: next;
precondition: len(n, x, nil) * 0 < k * k <= n;
postcondition: len(k, x, nil) * len(n - k, y, nil);
p := x; i := 1;
while i < k do p := p.next; i := i + 1 od;
y := p.next; p.next := nil
