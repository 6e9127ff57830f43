// Frees the keys that are not below k, and tightens the bound.
fields: left, right, key;
bst { x = nil => bst(x, lo, hi)
    | lo < k' * k' < hi * x->l', r', k' * bst(l', lo, k') * bst(r', k', hi) => bst(x, lo, hi) };
proc dispose(t) { if t != nil then dispose(t.left); dispose(t.right); free(t) fi }
proc cut(t, k) returns (r)
  precondition: bst(t, lo, hi);
  postcondition: bst(r, lo, k);
{
  if t = nil then return nil fi;
  if t.key < k then t.right := cut(t.right, k); return t fi;
  dispose(t.right);
  r := cut(t.left, k);
  free(t)
}
