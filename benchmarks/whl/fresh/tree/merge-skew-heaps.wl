bush { b->h',l' * bush(l') * bush(h') => bush(b) | b=nil => bush(b) };
fields: high, low;
precondition: bush(a) * bush(b);
dummy := new();
at := dummy;
while a!=nil do
  if b!=nil then
    if * then other := a; a := b; b := other fi
  fi;
  at.low := a;
  at := a;
  a := at.high;
  other := at.low;
  at.high := other
od;
at.low := b;
at := dummy.low;
free(dummy);
while at!=nil do
  if * then at := at.low else at := at.high fi
od
