// search/layouts.hpp: reading the layout of a chain off two neighbouring atoms.
#pragma once

#include "search/folding.hpp"
#include "shape/chains.hpp"

namespace wp::search {

struct Run {
  AtomIndex start = 0;
  shape::Layout layout;
  bool is_exact = true;  // The layout says all that is known of both atoms.
};

// One for each cell or chain that links to another through a variable that a fold could hide.
std::vector<Run> runs_in(const Survey& survey, const shape::Chains& chains, Folder& folder);

// The address of the first cell, going outwards from the named variables, that has no name and that shares
// what it points to through a field other than `spine`.
std::optional<Var> nearest_thread(const Survey& survey, std::uint32_t spine, const Program& program,
                                  const shape::Chains& chains, Folder& folder);

}  // namespace wp::search
