// Clamps x between lo and hi.
precondition: lo <= hi;
postcondition: x < lo * y = lo \/ lo <= x * x <= hi * y = x \/ x > hi * y = hi;
y := x;
if ?? then y := lo fi;
if ?? then y := hi fi
