span { from=to => span(to,from) | from!=to * from->n' * span(to,n') => span(to,from) };
hoop { e->n' * span(e,n') => hoop(e) };
fields: link;
precondition: hoop(a) * hoop(b);
after_a := a.link;
after_b := b.link;
a.link := after_b;
b.link := after_a;
at := a.link;
while at!=a do at := at.link od
