precondition: n >= 0;
postcondition: digits >= 1;
digits := 1;
while n >= 10 do
  n := n / 10;
  digits := digits + 1
od
