// The leaves of a tree point to one sentinel.
fields: left, right;
precondition: emp;

none := new(); none.left := nil; none.right := nil; root := none;
while n > 0 do
  n := n - 1;
  c := new(); c.left := none; c.right := none;
  if root = none then root := c else
    p := root;
    while p.left != none && p.right != none do if * then p := p.left else p := p.right fi od;
    if p.left = none then p.left := c else p.right := c fi
  fi
od;
p := root;
while p != none do if * then p := p.left else p := p.right fi od
