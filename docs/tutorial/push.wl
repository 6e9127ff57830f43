fields: next;
precondition: ls(y, nil) * x->a' * a'->b' * ls(b', nil);
while y != nil do t := y.next; free(y); y := t od;
while * do t := new(); t.next := x; x := t od;
x := x.next.next
