above { x=nil => above(low,x) | low <= k' * x->k',y' * above(low,y') => above(low,x) };
fields: key, link;
precondition: above(0,x);
sum := 0;
largest := 0;
while x != nil do
  sum := sum + x.key;
  if x.key > largest then largest := x.key fi;
  x := x.link
od;
assert(0 <= largest && largest <= sum)
