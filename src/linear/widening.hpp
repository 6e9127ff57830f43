// linear/widening.hpp: constraints that hold in two systems. Both must be projected on `vars`.
#pragma once

#include "linear/system.hpp"

namespace wp::linear {

// The equations that both imply, and those of the following that hold in both: the older system's own
// constraints, the `suggestions`, and signs of the variables and of their differences. These are drawn
// from a finite set, so that loops settle.
Constraints widened(const Constraints& older, const Constraints& newer, std::span<const Var> vars,
                    const Constraints& suggestions, Budget& budget);

// The convex hull, in the same directions and those of the newer system's constraints: each gets the weaker
// of its two bounds. Repeated hulls need not settle.
Constraints hull(const Constraints& older, const Constraints& newer, std::span<const Var> vars,
                 const Constraints& suggestions, Budget& budget);

}  // namespace wp::linear
