// A flag says whether a cell owns a payload.
fields: next, data, has;
precondition: emp;
postcondition: emp;

h := nil;
while n > 0 do
  n := n - 1;
  c := new(); c.next := h; h := c;
  if * then c.has := 1; d := new(); d.next := nil; d.data := nil; d.has := 0; c.data := d else c.has := 0; c.data := nil fi
od;
while h != nil do
  if h.has = 1 then free(h.data) fi;
  c := h; h := h.next; free(c)
od
