twoway {
  first=after * last=before => twoway(before,after,last,first) |
  first->before,n' * twoway(first,after,last,n') => twoway(before,after,last,first)
};
fields: back, forth;
precondition: twoway(nil,nil,tail,head);
postcondition: twoway(nil,nil,tail,head) * twoway(nil,nil,last,first);
first := nil;
last := nil;
at := tail;
while at != nil do
  cell := new();
  cell.back := nil;
  cell.forth := first;
  if first = nil then last := cell else first.back := cell fi;
  first := cell;
  at := at.back
od
