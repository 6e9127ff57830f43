twoway {
  first=after * last=before => twoway(before,after,last,first) |
  first->before,n' * twoway(first,after,last,n') => twoway(before,after,last,first)
};
fields: back, forth;
precondition: twoway(nil,nil,tail,head) * head!=nil;
cut := head;
scan := head.forth;
while scan!=nil do
  if * then cut := scan; scan := scan.forth else scan := nil fi
od;
front := cut.back;
cut.back := nil;
if front!=nil then front.forth := nil fi;
while front!=nil do
  old := front;
  front := front.back;
  free(old)
od;
while cut!=nil do
  old := cut;
  cut := cut.forth;
  free(old)
od
