// An allocator with a global free list, driven at random.
fields: next;
global spare;
proc obtain() returns (cell) {
  if spare = nil then return new() fi;
  cell := spare;
  spare := cell.next
}
proc release(cell) { cell.next := spare; spare := cell }
precondition: rounds >= 0;
postcondition: ls(spare, nil) * ls(used, nil);
spare := nil;
used := nil;
for i := 1 to rounds do
  if used != nil && * then
    cell := used; used := cell.next; release(cell)
  else
    cell := obtain(); cell.next := used; used := cell
  fi
od
