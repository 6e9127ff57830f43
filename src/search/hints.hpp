// search/hints.hpp: using a loop's `invariant` as the state at its head.
#pragma once

#include "entail/cases.hpp"
#include "search/workspace.hpp"

namespace wp::search {

// A disjunct of the hint that the heap entails, and beside it the rest of the heap, in which the variables
// that the loop assigns are renamed away.
struct Hinted {
  Heap state;
  std::vector<kernel::AtomIndex> stranded;  // The heap's atoms that it carries, and that nothing leads to.
};
std::optional<Hinted> state_from_hint(const Heap& heap, const Loop& loop, Workspace& workspace);

// A case analysis after which the hint may be found.
std::optional<entail::Step> step_towards_hint(const Heap& heap, const Loop& loop, Workspace& workspace);

}  // namespace wp::search
