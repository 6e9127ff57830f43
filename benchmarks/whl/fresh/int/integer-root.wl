precondition: n >= 0;
postcondition: root >= 0 * n >= 0 * n < odd * odd = (2 * root) + 1;
root := 0; odd := 1;
while n >= odd do n := n - odd; odd := odd + 2; root := root + 1 od
