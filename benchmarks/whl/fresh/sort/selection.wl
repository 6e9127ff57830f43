run { from=to => run(to,from) | from!=to * from->v',n' * run(to,n') => run(to,from) };
fields: item, link;
precondition: run(nil,input);
sorted := nil;
while input!=nil do
  best := input;
  before_best := nil;
  before := input;
  at := input.link;
  while at!=nil do
    if * then
      best := at;
      before_best := before
    fi;
    before := at;
    at := at.link
  od;
  after := best.link;
  if before_best=nil then input := after else before_best.link := after fi;
  best.link := sorted;
  sorted := best
od;
while sorted!=nil do sorted := sorted.link od
