// Adds a cell to a queue that has a header with both ends.
fields: first, last;
precondition: Queue(q);
postcondition: q->f',n * ls2(f',n) * n->nil,nil;
n := new();
n.first := nil;
n.last := nil;
t := q.last;
if ?? then ?? else ?? fi;
??
