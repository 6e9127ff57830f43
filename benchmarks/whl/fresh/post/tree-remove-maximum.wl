oak { t=nil => oak(t) | t->h',v',l' * oak(h') * oak(l') => oak(t) };
fields: high, value, low;
precondition: oak(root) * root!=nil;
postcondition: oak(root) * largest->nil,_,nil;
if root.high = nil then
  largest := root;
  root := root.low
else
  parent := root;
  while parent.high.high != nil do parent := parent.high od;
  largest := parent.high;
  parent.high := largest.low
fi;
largest.low := nil
