// Frees a ring.
fields: next;
precondition: cls(x);
postcondition: emp;
p := x.next;
t := nil;
while ?? do ??; ??; ?? od;
??
