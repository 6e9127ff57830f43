fields: left, right;
precondition: bt(x);
postcondition: bt(x);
up := nil;
while x != nil do t := x.left; x.left := up; up := x; x := t od;
while up != nil do t := up.left; up.left := x; x := up; up := t od
