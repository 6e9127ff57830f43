fields: next;
precondition: emp;
postcondition: EvenList(x, nil);
x := nil;
while n > 0 do a := new(); b := new(); a.next := b; b.next := x; x := a; n := n - 1 od
