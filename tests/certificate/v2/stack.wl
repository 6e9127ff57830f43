record Node { next }
proc skip_two(x) returns (r) { r := x.next; r := r.next }
precondition: a->Node{nil};
b := skip_two(a)
