// Builds the input of fresh/cyclic/merge.wl, and then runs it.
fields: next;
precondition: emp;
a := new(); a.next := a;
while wanted > 0 do
  wanted := wanted - 1;
  made := new(); made.next := a.next; a.next := made
od;
b := new(); b.next := b;
while wanted2 > 0 do
  wanted2 := wanted2 - 1;
  made := new(); made.next := b.next; b.next := made
od;
t := a.next; a.next := b.next; b.next := t;
p := a.next;
while p != a do p := p.next od
