cdll {
  h->first',last' * DLL(first',h,last',h) => cdll(h)
};
fields: next, prev;
precondition: cdll(head);
pos := head.next;
while pos!=head do
  after := pos.next;
  if * then
    before := pos.prev;
    before.next := after;
    after.prev := before;
    last := head.prev;
    pos.next := head;
    pos.prev := last;
    last.next := pos;
    head.prev := pos
  fi;
  pos := after
od
