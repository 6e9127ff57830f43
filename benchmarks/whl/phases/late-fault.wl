fields: next;
precondition: ls(x, nil) * ls(y, nil) * ls(z, nil);
while x != nil do x := x.next od;
n := 0; while y != nil do y := y.next; n := n + 1 od;
while n > 0 && z != nil do z := z.next.next; n := n - 1 od
