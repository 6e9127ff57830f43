rising { x=nil => rising(low,x) | low <= k' * x->k',y' * rising(k',y') => rising(low,x) };
fields: key, link;
precondition: n >= 0;
postcondition: rising(0,x);
x := nil;
i := n;
while i > 0 do
  i := i - 1;
  cell := new();
  cell.key := i;
  cell.link := x;
  x := cell
od
