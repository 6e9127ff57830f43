// search/windows.hpp: folding a long heap a few atoms at a time, with all the folds in one step of the proof.
#pragma once

#include "search/folding.hpp"

namespace wp::search {

using FoldFinder = std::function<std::optional<Folding>(const Heap& heap, std::span<const Var> named)>;

// At most one fold in each window of atoms that lead to one another.
std::optional<Folding> fold_in_windows(const Survey& survey, const FoldFinder& find);

}  // namespace wp::search
