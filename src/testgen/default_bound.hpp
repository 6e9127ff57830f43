// testgen/default_bound.hpp: a bound that suits a program. It rests on counted steps, never on the clock.
#pragma once

#include "symbolic/executor.hpp"

namespace wp::testgen {

// The usual iterations, or fewer if paths would be too many, or more if then no path is cut.
std::uint64_t iterations_to_enumerate(const Task& task, smt::Solver& solver, Budget& budget);

}  // namespace wp::testgen
