fields: a, b;
precondition: DLL(h, nil, t, nil) * bt(r);
p := t; while p != nil do p := p.b od;
while r != nil do
  if r.a = nil then d := r; r := r.b; free(d) else l := r.a; r.a := l.b; l.b := r; r := l fi
od
