// Keeps a counter within bounds, however its steps are chosen.
precondition: emp;
n := ??;
rounds := *;
while rounds > 0 do
  rounds := rounds - 1;
  d := *;
  assume(0 <= d && d <= 10);
  n := n + d;
  if n > ?? then n := ?? fi;
  assert(n <= 255 && n >= 17)
od
