// Keys are ones, then twos, then a three that stops the walks.
fields: next, key;
precondition: emp;
postcondition: emp;

h := new(); h.next := nil; h.key := 3;
while n > 0 do n := n - 1; c := new(); c.key := 2; c.next := h; h := c od;
while m > 0 do m := m - 1; c := new(); c.key := 1; c.next := h; h := c od;
p := h;
while p.key = 1 do p := p.next od;
while p.key = 2 do p := p.next od;
assert(p.key = 3);
while h != nil do c := h; h := h.next; free(c) od
