// The value changes its sign in each round, and only its size falls.
precondition: emp;
while v != 0 do
  if v > 0 then v := 1 - v else v := -1 - v fi
od
