node { n->v',e' * edges(e') => node(n) };
edges { e=nil => edges(e) | e->n',s' * node(n') * edges(s') => edges(e) };
letters { w=nil => letters(w) | w->v',r' * letters(r') => letters(w) };
fields: content, more;
precondition: node(at) * letters(word);
while word!=nil do
  found := nil;
  edge := at.more;
  while edge!=nil do
    if * then found := edge.content; edge := nil else edge := edge.more fi
  od;
  if found=nil then return fi;
  at := found;
  word := word.more
od;
answer := at.content
