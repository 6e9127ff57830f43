loop { r->v', n' * arc(r, n') => loop(r) };
arc { a = z => arc(z, a) | a != z * a->v', n' * arc(z, n') => arc(z, a) };
fields: value, next;
precondition: loop(r);
postcondition: emp;
p := r;
while p.next != r do p := p.next od;
p.next := nil;
while r != nil do t := r.next; free(r); r := t od
