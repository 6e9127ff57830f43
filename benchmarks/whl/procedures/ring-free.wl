// Frees a ring by recursion up to its first cell.
fields: next;
proc free_until(x, last) { if x != last then free_until(x.next, last); free(x) fi }
precondition: ring->n' * ls(n', ring);
postcondition: emp;
free_until(ring.next, ring);
free(ring)
