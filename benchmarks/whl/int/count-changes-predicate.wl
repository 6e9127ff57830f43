// Pushes a cell. The caller counts upwards from an index, and wants the list back in two counted halves.
from { x=y * i=n => from(x, y, i, n) | x->z' * from(z', y, i + 1, n) => from(x, y, i, n) };
lseg { x=y => lseg(x, y, 0) | x->z' * lseg(z', y, n - 1) => lseg(x, y, n) };
fields: next;
precondition: from(x, nil, 1, 200);
postcondition: lseg(x, middle', 100) * lseg(middle', nil, 100);
cell := new();
cell.next := x;
x := cell
