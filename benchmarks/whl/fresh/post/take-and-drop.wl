run { from=to => run(to,from) | from!=to * from->v',n' * run(to,n') => run(to,from) };
fields: item, link;
precondition: run(nil,front);
postcondition: run(nil,front) * run(nil,back);
if front = nil || * then
  back := front;
  front := nil;
  return
fi;
last := front;
while last.link != nil && * do last := last.link od;
back := last.link;
last.link := nil
