digits { x = nil => digits(x) | 0 <= d' * d' < 10 * x->d', n' * digits(n') => digits(x) };
fields: digit, next;
precondition: n >= 0;
postcondition: digits(x) * n = 0;
x := nil;
while n != 0 do c := new(); c.digit := n % 10; c.next := x; x := c; n := n / 10 od
