// Each cell of a list owns a ring.
record Row { next, ring }
record Bead { link }
precondition: emp;
postcondition: emp;

rows := nil;
while n > 0 do
  n := n - 1;
  r := new Row(); r.next := rows; rows := r;
  b := new Bead(); b.link := b; r.ring := b;
  k := *;
  while k > 0 do k := k - 1; c := new Bead(); c.link := b.link; b.link := c od
od;
while rows != nil do
  b := rows.ring.link;
  while b != rows.ring do c := b; b := b.link; free(c) od;
  free(b); r := rows; rows := rows.next; free(r)
od
