precondition: emp;
while x != y do if x < y then x := x + 2 else x := x - 2 fi od
