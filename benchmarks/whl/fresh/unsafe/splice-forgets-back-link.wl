fields: next, prev;
precondition: DLL(a, nil, t, nil) * DLL(b, nil, u, nil) * a != nil * b != nil;
t.next := b; p := u;
while p != a do p := p.prev od
