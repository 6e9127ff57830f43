fields: next;
precondition: ls(x, nil) * x != nil;
slow := x; fast := x.next;
while fast != nil && fast.next != nil do slow := slow.next; fast := fast.next.next od;
b := slow.next; slow.next := nil; r := nil;
while b != nil do t := b.next; b.next := r; r := b; b := t od;
a := x;
while a != nil && r != nil do ta := a.next; tr := r.next; a.next := r; r.next := ta; a := ta; r := tr od
