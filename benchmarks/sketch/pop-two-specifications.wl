// Pops a list that may be empty. Either specification alone allows a wrong filling.
fields: next;
spec "empty" { precondition: x = nil; postcondition: x = nil; }
spec "not empty" { precondition: x->rest * ls(rest,nil); postcondition: x = rest * ls(x,nil); }
if ?? then t := x; ??; ?? fi
