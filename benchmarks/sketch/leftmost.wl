// Walks to the leftmost node of a tree.
fields: left, right;
precondition: x != nil * bt(x);
postcondition: p->nil,_ * true;
p := x;
while p.?? != ?? do p := p.?? od
