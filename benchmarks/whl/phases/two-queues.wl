fields: next;
precondition: ls(a, nil) * ls(b, nil);
postcondition: ls(a, nil);
moves := 0;
while a != nil do t := a; a := a.next; t.next := b; b := t; moves := moves + 1 od;
while b != nil do t := b; b := b.next; t.next := a; a := t; moves := moves * 2 + 1 od
