run { from=to => run(to,from) | from!=to * from->v',n' * run(to,n') => run(to,from) };
fields: item, link;
precondition: run(nil,text) * run(nil,pattern);
while text!=nil do
  t := text;
  p := pattern;
  while p!=nil do
    if t=nil then stop fi;
    if * then
      t := t.link;
      p := p.link;
      if p=nil then return fi
    else
      p := nil
    fi
  od;
  text := text.link
od
