precondition: emp;
c := 1;
while c > 0 do if n > 100 then n := n - 10; c := c - 1 else n := n + 11; c := c + 1 fi od
