fields: next;
precondition: ls(x, nil);
lead := x; trail := x;
while lead != nil && * do lead := lead.next od;
while lead != nil do lead := lead.next; trail := trail.next od
