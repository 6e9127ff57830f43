precondition: emp;
while w > 0 && h > 0 decreases w + h do
  area := w * h;
  w := *;
  h := *;
  assume(w * h < area)
od
