run { from=to => run(to,from) | from!=to * from->v',n' * run(to,n') => run(to,from) };
fields: item, link;
precondition: run(nil,head);
at := head;
while at!=nil do
  twin := new();
  value := at.item;
  twin.item := value;
  rest := at.link;
  twin.link := rest;
  at.link := twin;
  at := rest
od;
while head!=nil do
  old := head;
  head := head.link;
  free(old)
od
