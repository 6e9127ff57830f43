// Counts a tree's nodes in order, with a stack. Two lemmas and an assertion say how the stack relates to the tree.
record Tree { left, right }
record Frame { below, node }
tr { t = nil => tr(t, 0) | t->Tree{l', r'} * tr(l', a') * tr(r', b') => tr(t, a' + b' + 1) };
around { top = nil * hole = root => around(root, top, hole, 0, 0)
       | top->Frame{b', p'} * p'->Tree{hole, r'} * tr(r', v') * around(root, b', p', a, z') => around(root, top, hole, a, 1 + v' + z')
       | p'->Tree{l', hole} * tr(l', u') * around(root, top, p', a', z) => around(root, top, hole, a' + u' + 1, z) };
lemma climb: around(root, top, hole, a, z) * tr(hole, m) * top != nil
  |- top->Frame{b', p'} * p'->Tree{l', r'} * tr(l', u') * tr(r', v') * around(root, b', p', c', w') * a + m = c' + u' * z = 1 + v' + w';
lemma close: around(root, nil, hole, a, z) * tr(hole, m) |- tr(root, a + m) * z = 0;
precondition: tr(root, n);
postcondition: tr(root, n) * seen = n;
cur := root; top := nil; seen := 0;
while cur != nil || top != nil
  invariant around(root, top, cur, a', z') * tr(cur, m') * n = a' + m' + z' * seen = a'
  decreases n - seen, cells(cur)
do
  if cur != nil then
    frame := new Frame(); frame.node := cur; frame.below := top; top := frame; cur := cur.left
  else
    assert(top->Frame{node: p'} * p'->Tree{left: l', right: r'} * tr(l', u') * tr(r', v'));
    frame := top; top := frame.below; cur := frame.node; free(frame);
    seen := seen + 1; cur := cur.right
  fi
od
