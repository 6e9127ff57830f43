// symbolic/postcondition.hpp: whether every state of a path satisfies a postcondition or an assertion.
#pragma once

#include <vector>

#include "symbolic/executor.hpp"

namespace wp::symbolic {

// The path has no predicate left. It faults if its model fails the
// formula. Otherwise it finishes, narrowed to the states that satisfy it for the same reason as the
// model does, and the other states join `forks`, still running.
void check_formula(const Executor& executor, const Formula& formula, Path& path, std::vector<Path>& forks);

}  // namespace wp::symbolic
