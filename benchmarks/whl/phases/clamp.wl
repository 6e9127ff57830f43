precondition: emp;
v0 := *; if v0 < 0 then v0 := 0 elif v0 > 9 then v0 := 9 fi;
v1 := *; if v1 < 0 then v1 := 0 elif v1 > 9 then v1 := 9 fi;
v2 := *; if v2 < 0 then v2 := 0 elif v2 > 9 then v2 := 9 fi;
v3 := *; if v3 < 0 then v3 := 0 elif v3 > 9 then v3 := 9 fi;
v4 := *; if v4 < 0 then v4 := 0 elif v4 > 9 then v4 := 9 fi;
v5 := *; if v5 < 0 then v5 := 0 elif v5 > 9 then v5 := 9 fi;
assert(v0 + v1 + v2 + v3 + v4 + v5 <= 54)
