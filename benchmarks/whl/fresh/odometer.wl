precondition: emp;
while a > 0 && b >= 0 && c >= 0 do
  if c > 0 then c := c - 1 elif b > 0 then b := b - 1; c := * else a := a - 1; b := *; c := * fi
od
