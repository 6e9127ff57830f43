ptree {
  x=nil => ptree(x,p) |
  x->l',r',p * ptree(l',x) * ptree(r',x) => ptree(x,p)
};
fields: left, right, parent;
precondition: ptree(root,nil) * root!=nil;
node := root;
smaller := node.left;
while smaller!=nil do
  node := smaller;
  smaller := node.left
od;
while node!=nil do
  succ := node.right;
  if succ!=nil then
    smaller := succ.left;
    while smaller!=nil do
      succ := smaller;
      smaller := succ.left
    od
  else
    succ := node.parent;
    climbing := succ;
    while climbing!=nil do
      upper := succ.right;
      if upper=node then
        node := succ;
        succ := succ.parent;
        climbing := succ
      else
        climbing := nil
      fi
    od
  fi;
  node := succ
od
