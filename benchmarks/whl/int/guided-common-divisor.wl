// Euclid's algorithm keeps every common divisor.
divides { n = 0 => divides(d, n)
        | 0 < d * d <= n * divides(d, n - d) => divides(d, n) };
lemma difference: divides(d, m) * divides(d, n) * n <= m |- divides(d, m - n);
precondition: divides(d, a) * divides(d, b) * 0 < a * 0 < b;
postcondition: divides(d, a) * a = b;
while a != b invariant divides(d, a) * divides(d, b) * 0 < a * 0 < b do
  if a > b then a := a - b else b := b - a fi
od
