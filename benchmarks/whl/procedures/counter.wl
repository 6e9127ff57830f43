// A bounded counter behind a header, with contracts that name its fields.
record Counter { value: int, limit: int }
proc tick(c) returns (wrapped)
  precondition: c->Counter{v, l} * 0 <= v < l;
  postcondition: c->Counter{v + 1, l} * v + 1 < l * wrapped = false \/ c->Counter{0, l} * wrapped = true;
{
  c.value := c.value + 1;
  wrapped := c.value = c.limit;
  if wrapped then c.value := 0 fi
}
precondition: clock->Counter{0, 60};
postcondition: clock->Counter{0, 60};
while !tick(clock) do skip od
