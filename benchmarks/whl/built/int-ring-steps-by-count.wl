// Builds the input of fresh/int/ring-steps-by-count.wl, and then runs it.
fields: next;
precondition: emp;
r := new(); r.next := r;
while wanted > 0 do
  wanted := wanted - 1;
  made := new(); made.next := r.next; r.next := made
od;
assume(k>=0);
while k > 0 do r := r.next; k := k - 1 od
