lane {
  x=y => lane(x,y) |
  x!=y * x->n',nil * lane(n',y) => lane(x,y)
};
fields: next, bit;
precondition: lane(counter,nil) * counter!=nil;
overflow := nil;
while overflow=nil do
  digit := counter;
  while digit!=nil do
    value := digit.bit;
    if value=nil then
      digit.bit := digit;
      digit := nil
    else
      digit.bit := nil;
      higher := digit.next;
      if higher=nil then
        higher := new();
        higher.next := nil;
        higher.bit := nil;
        digit.next := higher
      fi;
      digit := higher
    fi
  od
od
