rows { r = nil => rows(r) | r->c', n' * cells(c') * rows(n') => rows(r) };
cells { c = nil => cells(c) | c->v', n' * cells(n') => cells(c) };
fields: item, next;
precondition: rows(m);
postcondition: emp;
while m != nil do
  if m.item = nil then t := m.next; free(m); m := t
  else
    r := m;
    while r != nil do
      c := r.item;
      if c != nil then r.item := c.next; free(c) fi;
      r := r.next
    od
  fi
od
