fields: next;
precondition: ls(x, nil) \/ ls(x, k') * k'->r' * ls(r', k');
slow := x; fast := x;
while fast != nil && fast.next != nil do
  slow := slow.next; fast := fast.next.next;
  if slow = fast then return fi
od
