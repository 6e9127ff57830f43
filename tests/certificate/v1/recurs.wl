precondition: n < 0;
while n != 0 do n := n - 2 od
