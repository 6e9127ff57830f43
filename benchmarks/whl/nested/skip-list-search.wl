lane {
  x=y => lane(x,y) |
  x!=y * x->n',nil * lane(n',y) => lane(x,y)
};
skiplist {
  x=y => skiplist(x,y) |
  x!=y * x->n',e' * lane(n',e') * skiplist(e',y) => skiplist(x,y)
};
fields: next, express;
precondition: skiplist(head,nil) * head!=nil;
cur := head;
limit := cur.express;
scan := limit;
while scan!=nil do
  if * then
    scan := nil
  else
    cur := limit;
    limit := cur.express;
    scan := limit
  fi
od;
found := nil;
cur := cur.next;
while cur!=limit do
  if * then
    found := cur;
    cur := limit
  else
    cur := cur.next
  fi
od
