// Builds the input of fresh/sll/reorder-halves.wl, and then runs it.
fields: next;
precondition: emp;
x := nil;
while wanted > 0 do
  wanted := wanted - 1;
  made := new(); made.next := x; x := made
od;
assume(x != nil);
slow := x; fast := x.next;
while fast != nil && fast.next != nil do slow := slow.next; fast := fast.next.next od;
b := slow.next; slow.next := nil; r := nil;
while b != nil do t := b.next; b.next := r; r := b; b := t od;
a := x;
while a != nil && r != nil do ta := a.next; tr := r.next; a.next := r; r.next := ta; a := ta; r := tr od
