fields: next;
precondition: ls(x, nil) * x != nil;
postcondition: ls(x, nil);
odd := x; even := x.next; first := even;
while even != nil && even.next != nil do odd.next := even.next; odd := odd.next; even.next := odd.next; even := even.next od;
odd.next := first
