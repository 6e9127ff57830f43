// The caller drops the new head, and goes on with the freed one.
fields: next;
proc pop(x) returns (rest)
  precondition: x != nil * ls(x, nil);
  postcondition: ls(rest, nil);
{ rest := x.next; free(x) }
precondition: ls(stack, nil);
while stack != nil do pop(stack) od
