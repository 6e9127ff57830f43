// Each node of a tree owns a list; procedures build and free it.
record Node { left, right, items }
record Item { next }

proc grow(depth) returns (t) {
  t := nil;
  if depth > 0 && * then
    t := new Node(); t.items := nil; k := *;
    while k > 0 do k := k - 1; c := new Item(); c.next := t.items; t.items := c od;
    l := grow(depth - 1); t.left := l; r := grow(depth - 1); t.right := r
  fi
}
proc fell(t) {
  if t != nil then
    fell(t.left); fell(t.right);
    while t.items != nil do c := t.items; t.items := c.next; free(c) od;
    free(t)
  fi
}
precondition: emp;
postcondition: emp;
root := grow(n);
fell(root)
