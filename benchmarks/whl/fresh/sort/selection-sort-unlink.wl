keyed { h = nil => keyed(h) | h->k', n' * keyed(n') => keyed(h) };
fields: key, next;
precondition: keyed(x);
postcondition: keyed(out);
out := nil;
while x != nil do
  best := x; before := nil; p := x;
  while p.next != nil do
    if p.next.key < best.key then before := p; best := p.next fi;
    p := p.next
  od;
  if before = nil then x := best.next else before.next := best.next fi;
  best.next := out; out := best
od
