runs { q = e => runs(q, e) | q != e * q->n', r' * run(r') * runs(n', e) => runs(q, e) };
run { r = nil => run(r) | r->n', v' * run(n') => run(r) };
fields: next, first;
precondition: runs(q, last) * last->nil, r' * run(r');
while q != last do
  one := q; two := q.next; a := one.first; b := two.first; out := nil;
  while a != nil && b != nil do
    if * then t := a; a := a.next else t := b; b := b.next fi;
    t.next := out; out := t
  od;
  two.first := out; free(one);
  if two = last then q := two else q := two.next; two.next := nil; last.next := two; last := two fi
od
