counted { x=nil * n=0 => counted(n,x) | n > 0 * x->k',y' * counted(n - 1,y') => counted(n,x) };
fields: key, link;
precondition: counted(n,x) * 0 <= k * k <= n;
i := 0;
while i <= k do
  x := x.link;
  i := i + 1
od
