precondition: t >= 0;
postcondition: 0 <= m * m < 60 * (60 * h) + m = t;
h := 0; m := 0; i := 0;
while i < t do m := m + 1; if m = 60 then m := 0; h := h + 1 fi; i := i + 1 od
