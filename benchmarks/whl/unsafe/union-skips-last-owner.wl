ownedls {
  x=y => ownedls(x,y,h) |
  x!=y * x->n',h * ownedls(n',y,h) => ownedls(x,y,h)
};
fields: next, owner;
precondition: big->b',big * ownedls(b',nil,big) * small->s',small * ownedls(s',nil,small);
first := small.next;
if first!=nil then
  last := first;
  succ := last.next;
  while succ!=nil do
    last.owner := big;
    last := succ;
    succ := last.next
  od;
  rest := big.next;
  last.next := rest;
  big.next := first
fi;
free(small);
member := big.next;
while member!=nil do
  set := member.owner;
  first := set.next;
  member := member.next
od
