fields: next;
precondition: ls(x, nil);
while x != nil && x.next != nil && x.next.next != nil && x.next.next.next != nil do x := x.next.next.next.next.next od
