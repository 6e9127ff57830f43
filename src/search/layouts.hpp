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

// If the program allocates cells, and both reads and writes several of their pointer fields: those as links.
std::optional<shape::Layout> tree_layout(const Program& program);

}  // namespace wp::search
