fields: next;
precondition: ls(x, nil) * ls(y, nil);
n := 0; p := x;
while p != nil do n := n + 1; p := p.next od;
while y != nil do t := y.next; free(y); y := t od;
while n > 0 do x := x.next; n := n - 1 od
