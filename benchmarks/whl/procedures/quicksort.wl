// Quicksort on a list, with contracts about shape alone.
fields: next, key;
proc partition(x, pivot) returns (low, high)
  precondition: ls2(x, nil);
  postcondition: ls2(low, nil) * ls2(high, nil);
{
  if x = nil then return nil, nil fi;
  low, high := partition(x.next, pivot);
  if x.key < pivot then x.next := low; low := x else x.next := high; high := x fi
}
proc sort(x, after) returns (r)
  precondition: ls2(x, nil) * ls2(after, nil);
  postcondition: ls2(r, nil);
{
  if x = nil then return after fi;
  low, high := partition(x.next, x.key);
  x.next := sort(high, after);
  return sort(low, x)
}
