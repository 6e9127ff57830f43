span { from=to => span(to,from) | from!=to * from->n' * span(to,n') => span(to,from) };
fields: link;
precondition: a->n' * span(b,n') * b->m' * span(a,m');
after_a := a.link;
after_b := b.link;
a.link := after_b;
b.link := after_a;
at := a.link;
while at!=b do
  old := at;
  at := at.link;
  free(old)
od
