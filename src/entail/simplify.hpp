// entail/simplify.hpp: the normal form in which the search keeps every heap.
#pragma once

#include <span>

#include "logic/heap.hpp"

namespace wp::entail {

// Writes each pointer as the least of its class, and drops the pure facts about pointers that nothing else
// mentions. Only the `pinned` variables (sorted), which the right-hand side reads, keep their equalities.
// Atoms keep their positions.
Heap simplified(Heap heap, std::span<const Var> pinned);

inline VarPair ordered(Var one, Var other) { return one < other ? VarPair(one, other) : VarPair(other, one); }

}  // namespace wp::entail
