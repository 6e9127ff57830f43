// Removes and frees the second cell of a list.
fields: next;
precondition: x = head * head->y' * y'->rest * ls(rest,nil);
postcondition: head->rest * ls(rest,nil);
t := x; u := x;
??; ??; ??; ??
