// Counts the cells of a list.
len { x = nil * n = 0 => len(x, n) | x->y' * len(y', n - 1) => len(x, n) };
fields: next;
precondition: len(x, size);
postcondition: n = size * true;
n := ??;
while x != nil do
  n := n + ??;
  x := ??{x, x.next, x.next.next}
od
