fields: next;
precondition: ls(x, nil) * ls(y, nil);
while x != nil do t := x.next; free(x); x := t od;
q := nil; while y != nil do t := y.next; y.next := q; q := y; y := t od;
rounds := 0; while q != nil do rounds := rounds + 1; if q.next != nil then q := q.next fi od
