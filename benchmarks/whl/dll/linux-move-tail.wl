cdll {
  h->first',last' * DLL(first',h,last',h) => cdll(h)
};
fields: next, prev;
precondition: cdll(active) * cdll(expired);
pos := active.next;
while pos!=active do
  after := pos.next;
  if * then
    before := pos.prev;
    before.next := after;
    after.prev := before;
    last := expired.prev;
    pos.next := expired;
    pos.prev := last;
    last.next := pos;
    expired.prev := pos
  fi;
  pos := after
od;
pos := expired.next;
while pos!=expired do
  after := pos.next;
  expired.next := after;
  after.prev := expired;
  free(pos);
  pos := expired.next
od
