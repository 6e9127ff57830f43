fields: next;
precondition: cls(r);
postcondition: emp;
while r.next != r do
  p := r.next;
  while p != r && * do p := p.next od;
  gone := p.next; p.next := gone.next; free(gone); r := p
od;
free(r)
