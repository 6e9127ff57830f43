fields: next, prev;
precondition: cdll(h);
postcondition: cdll(h);
p := h.prev;
while p != h && * do p := p.prev od;
if p != h then
  p.prev.next := p.next; p.next.prev := p.prev;
  p.next := h.next; p.prev := h; h.next.prev := p; h.next := p
fi
