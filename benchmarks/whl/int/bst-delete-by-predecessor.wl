// Deletes the root's key by copying its predecessor.
fields: left, right, key;
bst { x = nil => bst(x, lo, hi)
    | lo < k' * k' < hi * x->l', r', k' * bst(l', lo, k') * bst(r', k', hi) => bst(x, lo, hi) };
precondition: bst(root, lo, hi) * root != nil;
postcondition: bst(root, lo, hi);
if root.left = nil then old := root; root := root.right; free(old); return fi;
p := root; s := root.left;
while s.right != nil do p := s; s := s.right od;
root.key := s.key;
if p = root then p.left := s.left else p.right := s.left fi;
free(s)
