chain { c->n' * chain(n') => chain(c) | c=nil => chain(c) };
fields: link;
precondition: chain(stack);
served := nil;
while stack!=nil do
  largest := stack;
  at := stack.link;
  while at!=nil do
    if * then largest := at fi;
    at := at.link
  od;
  flipped := largest.link;
  while stack!=largest do
    top := stack;
    stack := stack.link;
    top.link := flipped;
    flipped := top
  od;
  largest.link := served;
  served := largest;
  stack := flipped
od
