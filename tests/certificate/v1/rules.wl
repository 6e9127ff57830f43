// Its proof takes detours, so as to use the rules and fields that a short one would not.
fields: next;
precondition: ls(x,nil) \/ x->y';
postcondition: k' > n * true;
skip
