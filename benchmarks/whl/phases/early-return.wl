fields: next;
precondition: ls(x, nil) * ls(y, nil) * ls(z, nil);
postcondition: ls(x, nil) * ls(y, nil) * ls(z, nil);
p := x; while p != nil do if * then return fi; p := p.next od;
q := nil; while y != nil do t := y.next; y.next := q; q := y; y := t od; y := q;
p := z; while p != nil do if * then break fi; p := p.next od
