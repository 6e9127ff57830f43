fields: next;
precondition: ls(x, nil) * ls(y, nil);
postcondition: ls(y, nil);
rounds := 0;
while x != nil do t := x.next; free(x); x := t; rounds := rounds + 1 od;
p := y;
while p != nil do p := p.next od
