ptree {
  x=nil => ptree(x,p) |
  x->l',r',p * ptree(l',x) * ptree(r',x) => ptree(x,p)
};
fields: left, right, parent;
precondition: ptree(root,nil) * root!=nil;
node := root;
child := root;
while child!=nil do
  node := child;
  if * then
    child := node.left
  else
    child := node.right
  fi
od;
while node!=root do
  node := node.parent
od
