// Both counters restart below the larger one, so only their maximum falls.
precondition: emp;
while a > 0 && b > 0 do
  top := max(a, b);
  a := *;
  b := *;
  assume(a < top && b < top)
od
