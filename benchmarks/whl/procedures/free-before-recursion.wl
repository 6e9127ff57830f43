// Frees a node, and then reads its right child.
fields: left, right;
proc destroy(t) { if t != nil then destroy(t.left); free(t); destroy(t.right) fi }
precondition: bt(root);
destroy(root)
