// Reverses a list in place.
fields: next;
precondition: ls(todo,nil);
reversed := nil;
while todo!=nil do
  rest := todo.next;
  todo.next := reversed;
  reversed := todo;
  todo := rest
od
