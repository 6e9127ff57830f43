// A condition that compares with a constant.
precondition: emp;
postcondition: x > 5000 * y = 5000 \/ x <= 5000 * y = x;
if ?? then y := ?? else y := x fi
