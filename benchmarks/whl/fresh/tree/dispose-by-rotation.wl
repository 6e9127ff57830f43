bush { b->h',l' * bush(l') * bush(h') => bush(b) | b=nil => bush(b) };
fields: high, low;
precondition: bush(root);
while root!=nil do
  pivot := root.low;
  if pivot=nil then
    pivot := root.high;
    free(root)
  else
    inner := pivot.high;
    root.low := inner;
    pivot.high := root
  fi;
  root := pivot
od
