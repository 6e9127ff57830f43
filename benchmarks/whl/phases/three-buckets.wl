lk { x = nil => lk(x) | x->n',k' * lk(n') => lk(x) };
fields: next, key;
precondition: lk(x);
postcondition: lk(pos);
neg := nil; zero := nil; pos := nil;
while x != nil do
  t := x.next;
  if x.key < 0 then x.next := neg; neg := x elif x.key = 0 then x.next := zero; zero := x else x.next := pos; pos := x fi;
  x := t
od;
while neg != nil do t := neg.next; free(neg); neg := t od;
while zero != nil do t := zero.next; free(zero); zero := t od
