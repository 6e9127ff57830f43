cell { x->_, 0 => cell(x) };
fields: next, key;
spec "é" termination { precondition: cell(x); postcondition: true; }
while !(x.key < -1) invariant x->y', n' do
  if * then x.?? := ??{1, 2} else break fi
od
