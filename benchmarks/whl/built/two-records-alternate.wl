// Keys and values alternate in one list.
record Key { value }
record Value { rest }
precondition: emp;
postcondition: emp;

h := nil;
while n > 0 do n := n - 1; k := new Key(); v := new Value(); k.value := v; v.rest := h; h := k od;
while h != nil do k := h; v := k.value; h := v.rest; free(k); free(v) od
