fields: next, prev;
precondition: cdll(h);
postcondition: cdll(h);
a := h.next;
while a != h && a.next != h do
  b := a.next;
  if * then a.prev.next := b; b.prev := a.prev; a.next := b.next; b.next.prev := a; b.next := a; a.prev := b
  else a := b fi
od
