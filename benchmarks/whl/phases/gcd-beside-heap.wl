fields: next;
precondition: ls(x, nil) * a > 0 * b > 0;
postcondition: emp;
p := x; while p != nil do p := p.next od;
while a != b do if a > b then a := a - b else b := b - a fi od;
while x != nil do t := x.next; free(x); x := t od;
assert(a > 0)
