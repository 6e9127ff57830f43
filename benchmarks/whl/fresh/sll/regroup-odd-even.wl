span { from=to => span(to,from) | from!=to * from->n' * span(to,n') => span(to,from) };
fields: link;
precondition: span(nil,head) * head!=nil;
odd := head;
evens := head.link;
even := evens;
go := even;
while go!=nil do
  go := even.link;
  if go!=nil then
    odd.link := go;
    odd := go;
    go := odd.link;
    even.link := go;
    even := go
  fi
od;
odd.link := evens;
while head!=nil do head := head.link od
