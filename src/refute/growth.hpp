// refute/growth.hpp: one run from a heap as large as the precondition's integers demand.
//
// Symbolic paths grow a cell at a time, and never get to a list of length 100000. Here every integer has a
// value from the start, so such a heap is built in one pass. It is a guess, and the replay checks it.
#pragma once

#include <optional>

#include "symbolic/executor.hpp"

namespace wp::refute {

// Nothing if the disjunct's integers are small, or the run does not fault.
std::optional<interpret::Replayed> fault_on_grown_heap(const Heap& disjunct,
                                                       const symbolic::Executor& executor);

}  // namespace wp::refute
