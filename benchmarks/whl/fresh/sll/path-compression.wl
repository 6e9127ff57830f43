fields: parent;
precondition: ls(x, r') * r'->r';
root := x;
while root.parent != root do root := root.parent od;
while x != root do t := x.parent; x.parent := root; x := t od
