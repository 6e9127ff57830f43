// Links the cell n between a and its successor.
fields: next, prev;
precondition: a->b0,p * b0->q,a * n->_,_;
postcondition: a->n,p * n->b0,a * b0->q,n;
b := a.next;
assume(n != nil);
??; ??; ??; ??
