counted { x=nil * n=0 => counted(n,x) | n > 0 * x->k',y' * counted(n - 1,y') => counted(n,x) };
fields: key, link;
precondition: counted(n,x);
postcondition: counted(n,y);
y := nil;
while x != nil do
  rest := x.link;
  x.link := y;
  y := x;
  x := rest
od
