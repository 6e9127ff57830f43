fields: left, right;
precondition: bt(x);
h := new(); h.left := nil; h.right := nil; l := h; r := h;
while x != nil do
  if * then l.right := x; l := x; x := x.right; l.right := nil
  else r.left := x; r := x; x := x.left; r.left := nil fi
od;
p := h.left;
while p != nil do p := p.left od
