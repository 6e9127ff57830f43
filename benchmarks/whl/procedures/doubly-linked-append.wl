// Appends a cell to a doubly linked list by recursion.
record Node { next, prev }
dlist { x = nil => dlist(x, p)
      | x->Node{n', p} * dlist(n', x) => dlist(x, p) };
proc append(x, before) returns (r)
  precondition: dlist(x, before);
  postcondition: dlist(r, before) * r != nil;
{
  if x = nil then r := new Node(); r.next := nil; r.prev := before; return fi;
  x.next := append(x.next, x);
  return x
}
precondition: dlist(head, nil);
postcondition: dlist(head, nil);
head := append(append(head, nil), nil)
