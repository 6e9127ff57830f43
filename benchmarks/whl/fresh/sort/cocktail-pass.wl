fields: next, prev;
precondition: DLL(lo, nil, hi, nil) * lo != nil;
while lo != hi do
  p := lo; while p != hi do p := p.next od;
  hi := hi.prev;
  if lo != hi then
    p := hi; while p != lo do p := p.prev od;
    lo := lo.next
  fi
od
