table { t = nil => table(t) | t->n', e' * table(n') * entries(e') => table(t) };
entries { e = nil => entries(e) | e->n', v' * entries(n') => entries(e) };
fields: next, first;
precondition: table(old) * table(fresh) * fresh != nil;
postcondition: table(fresh);
while old != nil do
  e := old.first;
  while e != nil do
    rest := e.next; b := fresh;
    while b.next != nil && * do b := b.next od;
    e.next := b.first; b.first := e; e := rest
  od;
  t := old.next; free(old); old := t
od
