fields: next;
precondition: ls(x,nil) * ls(y,nil) * x != nil;
postcondition: ls(x,nil);
t := x;
while t.next != nil do t := t.next od;
t.next := y
