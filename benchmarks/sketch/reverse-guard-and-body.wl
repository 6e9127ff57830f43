// List reversal with its start, its guard and its body left open.
fields: next;
precondition: x=first * ls(first,last) * last->nil;
postcondition: y=last * ls(last,first) * first->nil;
t := x;
y := ??;
while ?? do ??; ??; ??; ?? od
