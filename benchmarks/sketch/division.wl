// Divides by 7 through repeated subtraction.
precondition: n >= 0;
postcondition: n = (7 * q) + r * 0 <= r * r < 7;
q := ??;
r := n;
while ?? do
  r := r - ??;
  q := q + 1
od
