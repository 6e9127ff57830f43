// Swaps two integers with sums and differences.
precondition: a = a0 * b = b0;
postcondition: a = b0 * b = a0;
a := ?? + ??;
b := ?? - ??;
a := ?? - ??
