// Swaps two integers through a temporary.
precondition: a = a0 * b = b0;
postcondition: a = b0 * b = a0;
t := a - b;
??; ??; ??
