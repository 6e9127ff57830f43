// A sorting network for three integers.
precondition: emp;
postcondition: a <= b * b <= c;
if ?? then t := a; a := b; b := t fi;
if ?? then t := b; b := c; c := t fi;
if ?? then t := a; a := b; b := t fi
