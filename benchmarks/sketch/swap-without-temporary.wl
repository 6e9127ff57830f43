// Tries to swap two integers with copies and constants alone.
precondition: a = a0 * b = b0;
postcondition: a = b0 * b = a0;
assume(a <= b || b <= a);
??; ??; ??
