beads { b->v',w',n' * beads(n') => beads(b) | nil=b => beads(b) };
fields: coefficient, power, link;
precondition: beads(p) * beads(q);
product := nil;
a := p;
while a!=nil do
  b := q;
  while b!=nil do
    term := new();
    term.link := product;
    product := term;
    b := b.link
  od;
  a := a.link
od;
while product!=nil do
  other := product.link;
  if other=nil then
    product := nil
  else
    if * then
      after := other.link;
      product.link := after;
      free(other)
    else
      product := other
    fi
  fi
od
