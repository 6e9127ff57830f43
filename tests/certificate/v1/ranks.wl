precondition: n >= 0;
postcondition: i = n;
i := 0;
while i < n do m := i; while m > 0 do m := m - 1 od; i := i + 1 od
