// Reverses a list that ends in a ring. The loop goes down the stem, round the ring and back up the stem,
// so it ends although the list never reaches nil.
fields: next;
precondition: ls(todo,knot') * knot'->ring' * ls(ring',knot');
reversed := nil;
while todo!=nil do
  rest := todo.next;
  todo.next := reversed;
  reversed := todo;
  todo := rest
od
