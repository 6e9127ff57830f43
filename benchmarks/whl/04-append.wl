// Appends the list at back to the list at front.
fields: next;
precondition: ls(front,nil) * ls(back,nil);
if front=nil then
  front := back
else
  last := front;
  after := last.next;
  while after!=nil do
    last := after;
    after := last.next
  od;
  last.next := back
fi
