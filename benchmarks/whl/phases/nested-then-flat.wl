fields: next, items;
precondition: lsls(rows) * w >= 0;
h := 0; r := rows;
while r != nil do c := r.items; while c != nil do c := c.items od; h := h + 1; r := r.next od;
while h > 0 do j := w; while j != 0 do j := j - 1 od; h := h - 1 od
