// Three constants, of which one is negative and one needs more than 64 bits.
precondition: emp;
postcondition: f = (18 * c) + (-7 * d) + 123456789012345678901234567890;
f := c * ?? + d * ?? + ??
