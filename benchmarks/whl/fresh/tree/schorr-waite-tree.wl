plain { x = nil => plain(x) | x->l', r', nil, nil * plain(l') * plain(r') => plain(x) };
fields: left, right, mark, side;
precondition: plain(root);
t := root; p := nil;
while p != nil || (t != nil && t.mark = nil) do
  if t = nil || t.mark != nil then
    if p.side != nil then q := t; t := p; p := p.right; t.right := q
    else q := t; t := p.right; p.right := p.left; p.left := q; p.side := p fi
  else q := p; p := t; t := t.left; p.left := q; p.mark := p; p.side := nil fi
od
