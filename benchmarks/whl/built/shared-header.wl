// Every cell points to the header of its list.
record Head { first }
record Item { next, owner }
precondition: emp;
postcondition: emp;

h := new Head(); h.first := nil;
while n > 0 do n := n - 1; c := new Item(); c.owner := h; c.next := h.first; h.first := c od;
p := h.first;
while p != nil do assert(p.owner = h); p := p.next od;
while h.first != nil do c := h.first; c.owner.first := c.next; free(c) od;
free(h)
