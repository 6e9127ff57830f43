// Insertion keeps a search tree's bounds, with no contract.
record Tree { left, right, key: int }
bst { t = nil => bst(t, lo, hi)
    | t->Tree{l', r', k'} * lo < k' < hi * bst(l', lo, k') * bst(r', k', hi) => bst(t, lo, hi) };
proc insert(t, key) returns (root) {
  if t = nil then
    t := new Tree(); t.left := nil; t.right := nil; t.key := key
  elif key < t.key then t.left := insert(t.left, key)
  elif key > t.key then t.right := insert(t.right, key)
  fi;
  return t
}
precondition: bst(set, 0, 100) * 0 < k < 100;
postcondition: bst(set, 0, 100);
set := insert(set, k)
