fields: next;
precondition: n >= 0;
x := nil; i := 0;
while i < n do t := new(); t.next := x; x := t; i := i + 1 od;
y := nil; j := 0;
while j < n do t := new(); t.next := y; y := t; j := j + 1 od;
while x != nil do x := x.next; y := y.next od
