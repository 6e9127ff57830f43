record Tree { left, right }
shape { x = nil => shape(x) | x->Tree{l', r'} * shape(l') * shape(r') => shape(x) };
global freed;
proc dispose(t)
  precondition: shape(t);
  postcondition: freed >= old(freed);
{
  if t != nil then dispose(t.left); dispose(t.right); free(t); freed := freed + 1 fi
}
proc leaf() returns (t) { t := new Tree(); t.left := nil; t.right := nil }
precondition: emp;
root := leaf();
assert(shape(root));
dispose(root)
