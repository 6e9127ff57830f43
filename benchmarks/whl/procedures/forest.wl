// Frees a tree whose nodes have any number of children, by mutual recursion.
record Node { children }
record Link { node, next }
tree { t->Node{c'} * links(c') => tree(t) };
links { l = nil => links(l)
      | l->Link{t', n'} * tree(t') * links(n') => links(l) };
proc free_tree(t) { free_links(t.children); free(t) }
proc free_links(l) {
  while l != nil do
    free_tree(l.node);
    done := l;
    l := l.next;
    free(done)
  od
}
precondition: tree(root);
postcondition: emp;
free_tree(root)
