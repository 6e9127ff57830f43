fields: next;
precondition: ls(x, nil) * x != nil;
while x.next != nil do
  p := x;
  while p != nil && p.next != nil do t := p.next; p.next := t.next; free(t); p := p.next od
od
