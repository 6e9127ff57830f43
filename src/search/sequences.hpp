// search/sequences.hpp: which facts about sequences a state keeps.
#pragma once

#include "search/integers.hpp"
#include "search/workspace.hpp"

namespace wp::search {

// As projected(). A variable that is not kept, and that no equation defines, stays in the facts about
// sequences.
std::vector<Fact> projected_with_sequences(const std::vector<Fact>& facts, const linear::Keep& keep,
                                           Budget& budget);

// Gives `general` the equations, permutations, sums and memberships that hold in both instances of it.
void add_common_contents(Heap& general, const Instance& older, const Instance& newer,
                         std::span<const Var> named, Workspace& workspace);

}  // namespace wp::search
