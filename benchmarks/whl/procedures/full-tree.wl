// Builds a full tree from nothing, and frees it.
record Tree { left, right }
proc build(depth) returns (t) {
  if depth <= 0 then return nil fi;
  t := new Tree();
  t.left := build(depth - 1);
  t.right := build(depth - 1)
}
proc destroy(t) { if t != nil then destroy(t.left); destroy(t.right); free(t) fi }
precondition: levels >= 0;
postcondition: emp;
destroy(build(levels))
