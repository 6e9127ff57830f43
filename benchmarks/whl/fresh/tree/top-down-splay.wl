fields: left, right;
precondition: bt(t) * t != nil;
postcondition: bt(t);
h := new(); h.left := nil; h.right := nil; l := h; r := h;
while * do
  if * then
    if t.left = nil then break fi;
    if * then y := t.left; t.left := y.right; y.right := t; t := y; if t.left = nil then break fi fi;
    r.left := t; r := t; t := t.left
  else
    if t.right = nil then break fi;
    if * then y := t.right; t.right := y.left; y.left := t; t := y; if t.right = nil then break fi fi;
    l.right := t; l := t; t := t.right
  fi
od;
l.right := t.left; r.left := t.right; t.left := h.right; t.right := h.left; free(h)
