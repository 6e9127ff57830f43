bush { b->h',l' * bush(l') * bush(h') => bush(b) | b=nil => bush(b) };
fields: high, low;
precondition: bush(root) * root!=nil;
pivot := root;
while pivot!=nil do
  if * then
    pivot := root.low;
    if pivot!=nil then inner := pivot.high; root.low := inner; pivot.high := root; root := pivot fi
  else
    pivot := root.high;
    if pivot!=nil then inner := pivot.low; root.high := inner; pivot.low := root; root := pivot fi
  fi
od
