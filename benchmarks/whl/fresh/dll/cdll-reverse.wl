fields: next, prev;
precondition: cdll(h);
postcondition: cdll(h);
p := h.next;
while p != h do t := p.next; p.next := p.prev; p.prev := t; p := t od;
t := h.next; h.next := h.prev; h.prev := t
