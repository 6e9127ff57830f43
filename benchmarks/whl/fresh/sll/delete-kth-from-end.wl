span { from=to => span(to,from) | from!=to * from->n' * span(to,n') => span(to,from) };
fields: link;
precondition: span(nil,head) * span(nil,k) * head!=nil;
dummy := new();
dummy.link := head;
lead := head.link;
while k!=nil do
  if lead=nil then stop fi;
  lead := lead.link;
  k := k.link
od;
trail := dummy;
while lead!=nil do
  lead := lead.link;
  trail := trail.link
od;
victim := trail.link;
after := victim.link;
trail.link := after;
free(victim);
while dummy!=nil do dummy := dummy.link od
