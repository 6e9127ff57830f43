span { from=to => span(to,from) | from!=to * from->n' * span(to,n') => span(to,from) };
hoop { e->n' * span(e,n') => hoop(e) };
fields: link;
precondition: hoop(original);
copy := new();
tail := copy;
at := original.link;
while at!=original do
  cell := new();
  tail.link := cell;
  tail := cell;
  at := at.link
od;
tail.link := copy;
at := copy.link;
while at!=copy do at := at.link od
