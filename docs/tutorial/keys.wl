record Node { next, key: int }
list { x = nil => list(x, [])
     | x->Node{n', k'} * list(n', s') => list(x, [k'] ++ s') };
sorted { x = nil => sorted(x, lo, [])
       | lo <= k' * x->Node{n', k'} * sorted(n', k', s') => sorted(x, lo, [k'] ++ s') };
precondition: list(input, s);
postcondition: sorted(output, lo', t') * t' ~ s;
output := nil;
while input != nil do
  cell := input;
  input := input.next;
  if output = nil || cell.key < output.key then
    cell.next := output;
    output := cell
  else
    p := output;
    while p.next != nil && p.next.key <= cell.key do p := p.next od;
    cell.next := p.next;
    p.next := cell
  fi
od
