// program/call_graph.hpp: what a procedure may do through the procedures that it calls.
#pragma once

#include "program/program.hpp"

namespace wp {

// Fills in each procedure's `allocates`, `is_recursive` and `circle`.
void trace_calls(Program& program);

bool recurses(const Program& program);

}  // namespace wp
