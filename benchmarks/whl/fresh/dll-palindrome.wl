fields: next, prev;
precondition: DLL(a, nil, b, nil) * a != nil;
while a != b && a.next != b do if * then return fi; a := a.next; b := b.prev od
