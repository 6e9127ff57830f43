precondition: a >= 0 * d > 0;
postcondition: 0 <= r * r < d * q >= 0;
q := 0;
r := a;
while r >= d do
  r := r - d;
  q := q + 1
od
