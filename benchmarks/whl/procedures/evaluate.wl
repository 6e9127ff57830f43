// Evaluates an expression whose nodes are of two records, told apart by a tag.
record Number { tag: int, value: int }
record Binary { tag: int, left, right }
term { e->Number{0, v'} * v' >= 0 => term(e)
     | e->Binary{1, l', r'} * term(l') * term(r') => term(e) };
proc evaluate(e) returns (value) {
  if e.tag = 0 then return e.value fi;
  return max(evaluate(e.left), evaluate(e.right))
}
precondition: term(input);
postcondition: term(input) * result >= 0;
result := evaluate(input)
