fields: next;
precondition: x = nil * n = 0;
while n >= 0 && * do y := new(); y.next := x; x := y; n := n + 1 od
