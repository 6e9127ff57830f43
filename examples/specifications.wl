// Three claims about one loop; the last is false. Try: while_prove specifications.wl
fields: next;
spec "ends on a list" termination { precondition: ls(x,nil); }
spec "is safe on a ring" safety   { precondition: x->y * y->x; }
spec "ends on a ring" termination { precondition: x->y * y->x; }
while x != nil do x := x.next od
