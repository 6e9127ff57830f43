fields: next;
precondition: cls(r) * k >= 0;
postcondition: cls(r);
while k > 0 do r := r.next; k := k - 1 od
