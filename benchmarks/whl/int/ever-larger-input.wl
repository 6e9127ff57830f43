// Reads numbers for as long as they rise, which they may do for ever.
precondition: emp;
last := 0;
next := 1;
while next > last do
  last := next;
  next := *
od
