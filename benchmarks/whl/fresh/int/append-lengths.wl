len { n = 0 * a = nil => len(a, n) | n > 0 * a->x' * len(x', n - 1) => len(a, n) };
fields: next;
precondition: len(x, n) * len(y, m);
postcondition: len(x, n + m);
if x = nil then x := y else p := x; while p.next != nil do p := p.next od; p.next := y fi
