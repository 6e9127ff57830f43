// Puts a copy behind every cell. The predicate guards its own length.
len { x=nil => len(x, 0) | n > 0 * x->y',_ * len(y', n - 1) => len(x, n) };
fields: next, key;
precondition: len(x, n);
postcondition: len(x, n + n);
p := x;
while p != nil do
  rest := p.next;
  copy := new();
  copy.key := p.key;
  copy.next := rest;
  p.next := copy;
  p := rest
od
