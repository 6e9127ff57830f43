twoway {
  first=after * last=before => twoway(before,after,last,first) |
  first->before,n' * twoway(first,after,last,n') => twoway(before,after,last,first)
};
fields: back, forth;
precondition: twoway(nil,nil,tail,head);
hit := nil;
at := head;
while at!=nil do
  if * then hit := at; at := nil else at := at.forth fi
od;
if hit!=nil then
  before := hit.back;
  if before!=nil then
    after := hit.forth;
    before.forth := after;
    if after=nil then tail := before else after.back := before fi;
    hit.back := nil;
    hit.forth := head;
    head.back := hit;
    head := hit
  fi
fi;
while tail!=nil do tail := tail.back od
