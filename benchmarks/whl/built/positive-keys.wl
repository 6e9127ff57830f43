// Only positive keys are stored, so a division is safe.
fields: next, key;
precondition: emp;
postcondition: emp;

h := nil;
while n > 0 do
  n := n - 1; v := *;
  if v > 0 then c := new(); c.key := v; c.next := h; h := c fi
od;
total := 0;
while h != nil do
  assert(h.key > 0); total := total + 100 / h.key;
  c := h; h := h.next; free(c)
od
