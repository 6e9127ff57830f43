fields: next, prev;
precondition: cdll(h) * g->g, g;
postcondition: cdll(h) * cdll(g);
e := h.next;
while e != h && * do e := e.next od;
if e != h then
  first := e.next;
  g.next := h.next; g.next.prev := g; g.prev := e; e.next := g; h.next := first; first.prev := h
fi
