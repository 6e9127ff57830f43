fields: next;
precondition: ls(text, nil) * ls(pattern, nil);
start := text; t := text; p := pattern;
while t != nil && p != nil do
  if * then t := t.next; p := p.next else start := start.next; t := start; p := pattern fi
od
