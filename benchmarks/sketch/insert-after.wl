// Links the spare cell n into a list, right after its head.
fields: next;
precondition: x = head * n = spare * head->rest * ls(rest,nil) * spare->_;
postcondition: head->spare * spare->rest * ls(rest,nil);
t := x; t := n;
??; ??; ??
