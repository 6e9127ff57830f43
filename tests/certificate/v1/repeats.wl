fields: next;
precondition: cls(x);
while x != nil do x := x.next od
