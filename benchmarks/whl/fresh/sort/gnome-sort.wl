fields: next, prev;
precondition: DLL(x, nil, t', nil);
mark := x;
while mark != nil do
  p := mark;
  while p.prev != nil && * do p := p.prev od;
  mark := mark.next
od
