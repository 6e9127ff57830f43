// Pops two cells from a long list, where the postcondition allows for one.
len { x=nil => len(x, 0) | x->y' * len(y', n - 1) => len(x, n) };
fields: next;
precondition: len(x, n) * n >= 5000;
postcondition: len(x, n - 1);
t := x.next; free(x);
x := t.next; free(t)
