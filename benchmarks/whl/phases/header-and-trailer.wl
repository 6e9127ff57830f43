fields: next;
precondition: ls(x, nil);
postcondition: ls(x, nil);
h := new(); h.next := x;
p := h; while p.next != nil do p := p.next od;
e := new(); e.next := nil; p.next := e;
p := h; while p.next != e do if * then d := p.next; p.next := d.next; free(d) else p := p.next fi od;
p.next := nil; free(e); x := h.next; free(h)
