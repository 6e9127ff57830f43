// The towers of Hanoi move at least one disc for each that there is.
global moves;
proc hanoi(n) {
  if n > 0 then hanoi(n - 1); moves := moves + 1; hanoi(n - 1) fi
}
precondition: discs >= 0;
postcondition: moves >= discs;
moves := 0;
hanoi(discs)
