record Tree { left, right }
proc dispose(t) {
  if t = nil then return fi;
  dispose(t.left);
  dispose(t.left);
  free(t)
}
precondition: root->Tree{leaf', nil} * leaf'->Tree{nil, nil};
dispose(root)
