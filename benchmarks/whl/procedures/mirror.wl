// Mirrors a tree twice, and finds its leftmost node.
fields: left, right;
proc mirror(t) {
  if t != nil then
    l := t.left; t.left := t.right; t.right := l;
    mirror(t.left);
    mirror(t.right)
  fi
}
proc leftmost(t) returns (node) { if t.left = nil then return t fi; return leftmost(t.left) }
precondition: root != nil * bt(root);
postcondition: bt(root);
mirror(root);
mirror(root);
first := leftmost(root);
assert(first.left = nil)
