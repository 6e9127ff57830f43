row   { x = nil => row(x)
      | x->n',_ * row(n') => row(x) };
table { x = nil => table(x)
      | x->n',r' * row(r') * table(n') => table(x) };

fields: next, items;
precondition: table(t);
postcondition: emp;
while t != nil do
  if t.items != nil then
    first := t.items;
    t.items := first.next;
    free(first)
  else
    rest := t.next;
    free(t);
    t := rest
  fi
od
