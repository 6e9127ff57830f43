row { r=nil => row(r) | r->n',v' * row(n') => row(r) };
sheet { s=nil => sheet(s) | s->r',n' * row(r') * sheet(n') => sheet(s) };
fields: across, down;
precondition: sheet(top);
before := nil;
at := top;
while at!=nil do
  below := at.down;
  items := at.across;
  if items=nil then
    if before=nil then top := below else before.down := below fi;
    free(at)
  else
    before := at
  fi;
  at := below
od;
while top!=nil do
  items := top.across;
  while items!=nil do items := items.across od;
  top := top.down
od
