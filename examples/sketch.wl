// Frees a list, once the holes are filled. Try: while_synth -T sketch.wl
fields: next;
precondition: ls(x,nil);
postcondition: emp;
while x != nil do
  t := x.next;
  free(??);
  x := ??
od
