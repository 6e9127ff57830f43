// Builds a ring, turns it, and frees it.
fields: next;
precondition: emp;
postcondition: emp;

r := new(); r.next := r;
while n > 0 do n := n - 1; c := new(); c.next := r.next; r.next := c; if * then r := c fi od;
p := r.next;
while p != r do c := p; p := p.next; free(c) od;
free(r)
