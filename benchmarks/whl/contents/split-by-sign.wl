// Deals the cells into two lists, and loses no key.
record Node { next, key: int }
list { x = nil => list(x, [])
     | x->Node{n', k'} * list(n', s') => list(x, [k'] ++ s') };
precondition: list(h, s);
postcondition: list(neg, a') * list(pos, b') * a' ++ b' ~ s;
neg := nil; pos := nil;
while h != nil do
  c := h; h := h.next;
  if c.key < 0 then c.next := neg; neg := c else c.next := pos; pos := c fi
od
