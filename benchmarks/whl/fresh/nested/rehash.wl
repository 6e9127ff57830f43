row { r=nil => row(r) | r->n',v' * row(n') => row(r) };
sheet { s=nil => sheet(s) | s->r',n' * row(r') * sheet(n') => sheet(s) };
fields: across, down;
precondition: sheet(old) * sheet(table) * table!=nil;
while old!=nil do
  entry := old.across;
  while entry!=nil do
    rest := entry.across;
    bucket := table;
    scan := table.down;
    while scan!=nil do
      if * then bucket := scan; scan := scan.down else scan := nil fi
    od;
    first := bucket.across;
    entry.across := first;
    bucket.across := entry;
    entry := rest
  od;
  bucket := old;
  old := old.down;
  free(bucket)
od
