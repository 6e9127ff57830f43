span { from=to => span(to,from) | from!=to * from->n' * span(to,n') => span(to,from) };
fields: link;
precondition: span(nil,rest);
dummy := new();
dummy.link := nil;
tail := dummy;
while rest!=nil do
  opener := rest;
  group := nil;
  more := rest;
  while more!=nil do
    rest := more.link;
    more.link := group;
    group := more;
    if * then more := rest else more := nil fi
  od;
  tail.link := group;
  tail := opener
od;
while dummy!=nil do dummy := dummy.link od
