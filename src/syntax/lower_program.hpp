// syntax/lower_program.hpp: checked commands to the control-flow graph of core commands.
//
// A command of the pointer fragment becomes exactly one point. Operands are evaluated from left to right,
// the target's path before the right-hand side.
#pragma once

#include "syntax/checked.hpp"

namespace wp::syntax {

// The file must have no holes.
Program lower_program(const Checked& file);

}  // namespace wp::syntax
