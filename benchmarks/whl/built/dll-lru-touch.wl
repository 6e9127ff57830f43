// Builds the input of fresh/dll/lru-touch.wl, and then runs it.
fields: next, prev;
precondition: emp;
h := new(); h.next := h; h.prev := h;
while wanted > 0 do
  wanted := wanted - 1;
  made := new(); made.next := h.next; made.prev := h;
  h.next.prev := made; h.next := made
od;
p := h.prev;
while p != h && * do p := p.prev od;
if p != h then
  p.prev.next := p.next; p.next.prev := p.prev;
  p.next := h.next; p.prev := h; h.next.prev := p; h.next := p
fi
