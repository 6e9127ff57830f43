// A recursive binary search stays within its interval.
proc bisect(low, high) returns (place) {
  if low >= high then return low fi;
  middle := (low + high) / 2;
  if * then return bisect(low, middle) fi;
  return bisect(middle + 1, high)
}
precondition: n >= 0;
postcondition: 0 <= found <= n;
found := bisect(0, n)
