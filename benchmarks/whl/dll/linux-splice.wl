cdll {
  h->first',last' * DLL(first',h,last',h) => cdll(h)
};
fields: next, prev;
precondition: cdll(head) * cdll(donor);
first := donor.next;
if first!=donor then
  last := donor.prev;
  at := head.next;
  first.prev := head;
  head.next := first;
  last.next := at;
  at.prev := last
fi;
free(donor);
pos := head.next;
while pos!=head do
  pos := pos.next
od
