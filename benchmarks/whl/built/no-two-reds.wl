// No red cell follows a red one, and the last is black.
fields: next, red;
precondition: emp;
postcondition: emp;

h := new(); h.next := nil; h.red := 0;
while n > 0 do
  n := n - 1; c := new(); c.next := h;
  if h.red = 0 && * then c.red := 1 else c.red := 0 fi;
  h := c
od;
while h != nil do
  if h.red = 1 then c := h; h := h.next; free(c); assert(h.red = 0) fi;
  c := h; h := h.next; free(c)
od
