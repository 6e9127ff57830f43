chain { c->n' * chain(n') => chain(c) | c=nil => chain(c) };
fields: link;
precondition: chain(head) * head!=nil;
before := nil;
last := head;
after := last.link;
while after!=nil do
  before := last;
  last := after;
  after := last.link
od;
if before!=nil then
  before.link := nil;
  last.link := head;
  head := last
fi;
while head!=nil do
  old := head;
  head := head.link;
  free(old)
od
