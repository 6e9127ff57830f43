st { x = nil => st(lo, x, hi) | lo <= k' * k' <= hi * x->k', l', r' * st(lo, l', k' - 1) * st(k' + 1, r', hi) => st(lo, x, hi) };
fields: key, left, right;
precondition: st(0, t, 100);
postcondition: st(0, t, 100);
if t != nil && t.left != nil then l := t.left; t.left := l.left; l.left := l.right; l.right := t; t := l fi
