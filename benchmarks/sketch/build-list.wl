// Builds a list of n cells.
len { x = nil * n = 0 => len(x, n) | x->y' * len(y', n - 1) => len(x, n) };
fields: next;
precondition: i = n * n >= 0;
postcondition: len(x, n);
x := nil;
while ?? do
  t := new();
  ??;
  ??;
  i := i - 1
od
