precondition: n >= 0;
postcondition: sum = (2 * n);
i := 0;
sum := 0;
while i < n invariant sum = i do
  i := i + 1;
  sum := sum + 2
od
