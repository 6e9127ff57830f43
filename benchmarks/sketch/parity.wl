// No constant turns an even number into an odd one.
precondition: emp;
postcondition: y = (2 * x) + 1;
y := 2 * (x + ??)
