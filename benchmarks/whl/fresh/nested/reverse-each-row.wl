row { r=nil => row(r) | r->n',v' * row(n') => row(r) };
sheet { s=nil => sheet(s) | s->r',n' * row(r') * sheet(n') => sheet(s) };
fields: across, down;
precondition: sheet(top);
turned := nil;
while top!=nil do
  items := top.across;
  reversed := nil;
  while items!=nil do
    rest := items.across;
    items.across := reversed;
    reversed := items;
    items := rest
  od;
  top.across := reversed;
  below := top.down;
  top.down := turned;
  turned := top;
  top := below
od;
while turned!=nil do
  item := turned.across;
  if item=nil then
    item := turned;
    turned := turned.down
  else
    rest := item.across;
    turned.across := rest
  fi;
  free(item)
od
