span { from=to => span(to,from) | from!=to * from->n' * span(to,n') => span(to,from) };
fields: link;
precondition: span(nil,input);
sorted := nil;
while input!=nil do
  cell := input;
  input := input.link;
  before := nil;
  after := sorted;
  scan := sorted;
  while scan!=nil do
    if * then
      before := after;
      after := after.link;
      scan := after
    else
      scan := nil
    fi
  od;
  cell.link := after;
  if before=nil then sorted := cell else before.link := cell fi
od;
while sorted!=nil do sorted := sorted.link od
