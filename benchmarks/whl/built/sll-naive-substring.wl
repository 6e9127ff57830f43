// Builds the input of fresh/sll/naive-substring.wl, and then runs it.
fields: next;
precondition: emp;
text := nil;
while wanted > 0 do
  wanted := wanted - 1;
  made := new(); made.next := text; text := made
od;
pattern := nil;
while wanted2 > 0 do
  wanted2 := wanted2 - 1;
  made := new(); made.next := pattern; pattern := made
od;
start := text; t := text; p := pattern;
while t != nil && p != nil do
  if * then t := t.next; p := p.next else start := start.next; t := start; p := pattern fi
od
