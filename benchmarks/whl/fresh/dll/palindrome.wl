twoway {
  first=after * last=before => twoway(before,after,last,first) |
  first->before,n' * twoway(first,after,last,n') => twoway(before,after,last,first)
};
fields: back, forth;
precondition: twoway(nil,nil,right,left);
while left!=right do
  if * then return fi;
  left := left.forth;
  if left!=right then right := right.back fi
od
