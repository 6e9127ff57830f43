kin { x = nil => kin(x) | x->s', c' * kin(c') * kin(s') => kin(x) };
fields: sibling, child;
precondition: kin(x);
postcondition: emp;
while x != nil do
  c := x.child;
  if c != nil then
    p := c; while p.sibling != nil do p := p.sibling od;
    p.sibling := x.sibling; t := c
  else t := x.sibling fi;
  free(x); x := t
od
