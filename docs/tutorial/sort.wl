fields: next;
precondition: ls(x,nil);
postcondition: ls(sorted,nil);
sorted := nil;
while x != nil do
  cell := x;
  x := x.next;
  if sorted = nil || * then
    cell.next := sorted;
    sorted := cell
  else
    p := sorted;
    while p.next != nil && * do p := p.next od;
    cell.next := p.next;
    p.next := cell
  fi
od
