// The loop's bound is a constant that takes a thousand iterations to reach.
precondition: emp;
postcondition: i = 1000;
i := 0;
while i < ?? do i := i + 1 od
