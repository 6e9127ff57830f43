precondition: emp;
postcondition: x = y;
while x != y do if x < y then x := x + 1 else x := x - 1 fi od
