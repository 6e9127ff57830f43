// Makes a list of n cells, and drops k of them.
fields: next;
len { x = nil => len(x, 0)
    | x->y' * len(y', n - 1) => len(x, n) };
proc make(n) returns (x) { if n = 0 then return nil fi; x := new(); x.next := make(n - 1) }
proc drop(x, k) returns (r) {
  if k = 0 then return x fi;
  r := drop(x.next, k - 1);
  free(x)
}
precondition: 0 <= k <= n;
postcondition: len(rest, n - k);
rest := drop(make(n), k)
