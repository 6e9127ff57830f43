two { f = o * l = i => two(i, f, l, o) | f != o * f->i, n' * two(f, n', l, o) => two(i, f, l, o) };
fields: prev, next;
precondition: two(nil, head, tail, nil);
cur := head;
while cur != nil do
  following := cur.next;
  p := cur.prev;
  while p != nil && * do p := p.prev od;
  if p != cur.prev then
    cur.prev.next := following;
    if following != nil then following.prev := cur.prev fi;
    cur.prev := p;
    if p = nil then cur.next := head; head.prev := cur; head := cur
    else cur.next := p.next; p.next.prev := cur; p.next := cur fi
  fi;
  cur := following
od
