run { from=to => run(to,from) | from!=to * from->v',n' * run(to,n') => run(to,from) };
fields: item, link;
precondition: run(nil,head);
again := head;
while again!=nil do
  again := nil;
  at := head;
  after := at.link;
  while after!=nil do
    if * then
      a := at.item;
      b := after.item;
      at.item := b;
      after.item := a;
      again := head
    fi;
    at := after;
    after := at.link
  od
od
