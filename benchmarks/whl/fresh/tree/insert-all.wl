oak { t=nil => oak(t) | t->h',v',l' * oak(h') * oak(l') => oak(t) };
keys { k=nil => keys(k) | k->n',v',w' * keys(n') => keys(k) };
fields: high, value, low;
precondition: oak(root) * keys(pending) * root!=nil;
while pending!=nil do
  leaf := new();
  leaf.high := nil;
  leaf.low := nil;
  at := root;
  while at!=nil do
    if * then
      child := at.low;
      if child=nil then at.low := leaf fi
    else
      child := at.high;
      if child=nil then at.high := leaf fi
    fi;
    at := child
  od;
  pending := pending.high
od;
while root!=nil do
  if * then root := root.low else root := root.high fi
od
