span { from=to => span(to,from) | from!=to * from->n' * span(to,n') => span(to,from) };
fields: link;
precondition: span(nil,at);
while at!=nil do
  victim := at.link;
  rest := victim.link;
  at.link := rest;
  free(victim);
  at := rest
od
