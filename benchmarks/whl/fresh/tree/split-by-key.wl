bush { b->h',l' * bush(l') * bush(h') => bush(b) | b=nil => bush(b) };
fields: high, low;
precondition: bush(at);
lower := new();
higher := new();
l := lower;
h := higher;
while at!=nil do
  if * then
    l.high := at;
    l := at;
    at := at.high
  else
    h.low := at;
    h := at;
    at := at.low
  fi
od;
l.high := nil;
h.low := nil;
at := lower.high;
while at!=nil do
  if * then at := at.low else at := at.high fi
od;
at := higher.low;
while at!=nil do
  if * then at := at.low else at := at.high fi
od
