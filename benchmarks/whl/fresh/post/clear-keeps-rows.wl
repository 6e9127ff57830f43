row { r=nil => row(r) | r->n',v' * row(n') => row(r) };
sheet { s=nil => sheet(s) | s->r',n' * row(r') * sheet(n') => sheet(s) };
fields: across, down;
precondition: sheet(top);
postcondition: emp;
while top != nil do
  header := top;
  top := top.down;
  free(header)
od
