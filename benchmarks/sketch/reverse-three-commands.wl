// Tries to reverse a list with a loop body of three commands.
fields: next;
precondition: x=first * ls(first,last) * last->nil;
postcondition: y=last * ls(last,first) * first->nil;
y := nil;
t := nil;
while x != nil do ??; ??; ?? od
