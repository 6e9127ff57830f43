run { from=to => run(to,from) | from!=to * from->v',n' * run(to,n') => run(to,from) };
fields: item, link;
precondition: run(nil,head);
dummy := new();
dummy.link := head;
before := dummy;
first := head;
while first!=nil do
  second := first.link;
  if second=nil then
    first := nil
  else
    rest := second.link;
    before.link := second;
    second.link := first;
    first.link := rest;
    before := first;
    first := rest
  fi
od;
head := dummy.link;
free(dummy);
while head!=nil do head := head.link od
