// linear/widening.hpp: constraints that hold in two systems, drawn from a finite set so that loops settle.
#pragma once

#include "linear/system.hpp"

namespace wp::linear {

// The equations that both imply, and those of the following that hold in both: the older system's own
// constraints, the `suggestions`, and signs of the variables and of their differences. Both systems must
// be projected on `vars`.
Constraints widened(const Constraints& older, const Constraints& newer, std::span<const Var> vars,
                    const Constraints& suggestions, Budget& budget);

}  // namespace wp::linear
