precondition: r >= 0 * d >= 0;
while r >= d do
  r := r - d
od
