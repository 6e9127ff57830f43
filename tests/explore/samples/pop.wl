// Replaces the first cell of a list, which may be empty.
fields: next;
precondition: ls(x,nil);
t := x.next;
free(x);
if * then x := new(); x.next := t; n := * else x := t fi
