record Tree { left, right }
shape { x = nil => shape(x) | x->Tree{l', r'} * shape(l') * shape(r') => shape(x) };
proc dispose(t) {
  if t = nil then return fi;
  dispose(t.left);
  dispose(t.right);
  free(t)
}
precondition: shape(root);
postcondition: emp;
dispose(root)
