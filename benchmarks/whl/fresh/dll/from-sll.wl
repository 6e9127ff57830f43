fields: next, prev;
precondition: SLL(x, nil);
postcondition: DLL(x, nil, last, nil);
last := nil; p := x;
while p != nil do p.prev := last; last := p; p := p.next od;
p := last;
while p != nil do p := p.prev od
