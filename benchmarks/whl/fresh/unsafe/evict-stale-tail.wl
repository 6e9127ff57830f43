twoway {
  first=after * last=before => twoway(before,after,last,first) |
  first->before,n' * twoway(first,after,last,n') => twoway(before,after,last,first)
};
fields: back, forth;
precondition: twoway(nil,nil,tail,head) * head!=tail;
before := tail.back;
before.forth := nil;
free(tail);
while tail!=nil do tail := tail.back od
