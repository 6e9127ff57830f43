fields: next, link;
precondition: lsls(table);
postcondition: lsls(table);
b := table;
while b != nil && * do b := b.next od;
if b != nil then
  p := b;
  while p.link != nil && * do p := p.link od;
  e := p.link;
  if e != nil then p.link := e.link; free(e) fi
fi
