// Cells come in pairs but for one, so freeing in pairs faults.
fields: next;
precondition: emp;
postcondition: emp;

h := nil;
while n > 0 do n := n - 1; a := new(); a.next := h; h := a; if n != 2 then b := new(); b.next := h; h := b fi od;
while h != nil do a := h; b := a.next; h := b.next; free(a); free(b) od
