run { from=to => run(to,from) | from!=to * from->v',n' * run(to,n') => run(to,from) };
fields: back, forth;
precondition: run(nil,head);
tail := nil;
at := head;
while at!=nil do
  at.back := tail;
  tail := at;
  at := at.forth
od;
while tail!=nil do tail := tail.back od
