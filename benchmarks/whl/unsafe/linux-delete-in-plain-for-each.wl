cdll {
  h->first',last' * DLL(first',h,last',h) => cdll(h)
};
fields: next, prev;
precondition: cdll(head);
pos := head.next;
while pos!=head do
  if * then
    before := pos.prev;
    after := pos.next;
    after.prev := before;
    before.next := after;
    free(pos)
  fi;
  pos := pos.next
od
