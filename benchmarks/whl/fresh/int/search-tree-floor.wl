st { x = nil => st(lo, x, hi) | lo <= k' * k' <= hi * x->k', l', r' * st(lo, l', k' - 1) * st(k' + 1, r', hi) => st(lo, x, hi) };
fields: key, left, right;
precondition: st(0, t, 100) * k >= 0;
postcondition: st(0, t, 100) * 0 <= best * best <= k;
best := 0; p := t;
while p != nil do
  if p.key <= k then assert(p.key >= best); best := p.key; p := p.right else p := p.left fi
od
