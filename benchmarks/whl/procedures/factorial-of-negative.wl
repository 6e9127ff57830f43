// The base case is missed by a negative argument.
proc factorial(n) returns (f) { if n = 0 then return 1 fi; return n * factorial(n - 1) }
precondition: n < 10;
result := factorial(n)
