precondition: major >= 0 * minor >= 0;
postcondition: major = 0 * minor = 0;
while major > 0 || minor > 0 do
  if minor > 0 then
    minor := minor - 1
  else
    major := major - 1;
    minor := *;
    assume(minor >= 0)
  fi
od
