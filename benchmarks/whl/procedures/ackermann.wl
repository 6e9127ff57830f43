// Ackermann's function ends by a lexicographic order.
proc ackermann(m, n) returns (r)
  precondition: m >= 0 * n >= 0;
  postcondition: r > n;
{
  if m = 0 then return n + 1 fi;
  if n = 0 then return ackermann(m - 1, 1) fi;
  return ackermann(m - 1, ackermann(m, n - 1))
}
