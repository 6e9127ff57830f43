lsrings {
  x=nil => lsrings(x) |
  x->n',r' * r'->v',s' * dls(s',r') * lsrings(n') => lsrings(x)
};
fields: next, link;
precondition: lsrings(groups);
while groups!=nil do
  ring := groups.link;
  member := ring.link;
  while member!=ring do
    victim := member;
    member := member.link;
    free(victim)
  od;
  free(ring);
  group := groups;
  groups := groups.next;
  free(group)
od
