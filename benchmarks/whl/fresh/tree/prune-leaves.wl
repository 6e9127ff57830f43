oak { t=nil => oak(t) | t->h',v',l' * oak(h') * oak(l') => oak(t) };
fields: high, value, low;
precondition: oak(root);
while root!=nil do
  parent := nil;
  at := root;
  child := at.low;
  if child=nil then child := at.high fi;
  while child!=nil do
    parent := at;
    at := child;
    child := at.low;
    if child=nil then child := at.high fi
  od;
  if parent=nil then
    root := nil
  else
    child := parent.low;
    if child=at then parent.low := nil else parent.high := nil fi
  fi;
  free(at)
od
