fields: item, next;
precondition: lsbt(f);
postcondition: lsbt(f);
p := f;
while p != nil do
  t := p.item;
  while t != nil do if * then t := t.item else t := t.next fi od;
  p := p.next
od
