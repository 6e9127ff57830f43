// Euclid's algorithm by subtraction; only termination rules out the wrong fillings.
precondition: a > 0 * b > 0;
postcondition: a = b * a > 0;
while a != b do if ?? then a := a - ?? else b := b - ?? fi od
