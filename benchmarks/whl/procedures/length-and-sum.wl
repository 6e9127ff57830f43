// Two recursive folds over a list, whose results give a safe average.
record Node { next, key: int }
nodes { x = nil => nodes(x)
      | x->Node{next: n'} * nodes(n') => nodes(x) };
proc length(x) returns (n) { if x = nil then return 0 fi; return 1 + length(x.next) }
proc sum(x) returns (s) { if x = nil then return 0 fi; return x.key + sum(x.next) }
precondition: list != nil * nodes(list);
postcondition: nodes(list);
average := sum(list) / length(list)
