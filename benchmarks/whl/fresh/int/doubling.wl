precondition: n > 0;
step := 1;
while step < n do step := step * 2 od;
while step > 1 do step := step / 2; assert(step >= 1) od
