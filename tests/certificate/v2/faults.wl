fields: next, key;
precondition: x->nil, n * n > 100;
y := new();
m := *;
if * then free(x) fi;
x.key := m
