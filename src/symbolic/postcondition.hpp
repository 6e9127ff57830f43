// symbolic/postcondition.hpp: whether every state of a path satisfies the postcondition.
#pragma once

#include <vector>

#include "symbolic/executor.hpp"

namespace wp::symbolic {

// The path stands at the end of the program, with no predicate left. It faults if its model fails the
// postcondition. Otherwise it finishes, narrowed to the states that satisfy it for the same reason as the
// model does, and the other states join `forks`, still running.
void check_postcondition(const Executor& executor, Path& path, std::vector<Path>& forks);

}  // namespace wp::symbolic
