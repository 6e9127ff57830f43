asc { x = nil => asc(x, lo) | lo <= k' * x->n', k' * asc(n', k') => asc(x, lo) };
fields: next, key;
precondition: asc(a, 0) * asc(b, 0);
postcondition: asc(x, 0);
h := new(); h.key := 0; t := h;
while a != nil && b != nil do
  if a.key <= b.key then t.next := a; t := a; a := a.next else t.next := b; t := b; b := b.next fi
od;
if a = nil then t.next := b else t.next := a fi;
x := h.next; free(h)
