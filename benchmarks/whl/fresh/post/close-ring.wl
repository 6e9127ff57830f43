span { from=to => span(to,from) | from!=to * from->n' * span(to,n') => span(to,from) };
hoop { e->n' * span(e,n') => hoop(e) };
fields: link;
precondition: span(nil,head) * head!=nil;
postcondition: hoop(head);
last := head;
while last.link != nil do last := last.link od;
last.link := head
