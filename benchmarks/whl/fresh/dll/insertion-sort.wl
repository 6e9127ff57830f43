twoway {
  first=after * last=before => twoway(before,after,last,first) |
  first->before,n' * twoway(first,after,last,n') => twoway(before,after,last,first)
};
fields: back, forth;
precondition: twoway(nil,nil,tail,head);
at := head;
while at!=nil do
  hole := at;
  before := at.back;
  while before!=nil do
    if * then
      hole := before;
      before := hole.back
    else
      before := nil
    fi
  od;
  at := at.forth
od
