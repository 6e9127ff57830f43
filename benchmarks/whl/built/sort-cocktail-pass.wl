// Builds the input of fresh/sort/cocktail-pass.wl, and then runs it.
fields: next, prev;
precondition: emp;
lo := nil; hi := nil;
while wanted > 0 do
  wanted := wanted - 1;
  made := new(); made.next := nil; made.prev := hi;
  if hi = nil then lo := made else hi.next := made fi;
  hi := made
od;
assume(lo != nil);
while lo != hi do
  p := lo; while p != hi do p := p.next od;
  hi := hi.prev;
  if lo != hi then
    p := hi; while p != lo do p := p.prev od;
    lo := lo.next
  fi
od
