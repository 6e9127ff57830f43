fields: next;
precondition: cls(r);
p := r.next;
while p != r do q := p.next; while q != p do q := q.next od; p := p.next od
