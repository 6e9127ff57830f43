run { from=to => run(to,from) | from!=to * from->v',n' * run(to,n') => run(to,from) };
wheel { e->v',n' * run(e,n') => wheel(e) };
fields: item, link;
precondition: wheel(entry);
second := entry.link;
while second!=entry do
  before := entry;
  last := second;
  after := last.link;
  while after!=entry do
    before := last;
    last := after;
    after := last.link
  od;
  before.link := entry;
  free(last);
  second := entry.link
od;
free(entry)
