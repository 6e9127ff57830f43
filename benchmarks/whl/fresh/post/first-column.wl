row { r=nil => row(r) | r->n',v' * row(n') => row(r) };
sheet { s=nil => sheet(s) | s->r',n' * row(r') * sheet(n') => sheet(s) };
fields: across, down;
precondition: sheet(top);
postcondition: sheet(top) * row(column);
column := nil;
at := top;
while at != nil do
  if at.across != nil then
    item := at.across;
    at.across := item.across;
    item.across := column;
    column := item
  fi;
  at := at.down
od
