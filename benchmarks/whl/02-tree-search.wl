// Searches a binary tree; * stands for the comparison of keys.
fields: left, right;
precondition: bt(node);
while node!=nil do
  if * then node := node.left else node := node.right fi
od
