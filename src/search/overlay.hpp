// search/overlay.hpp: guessing one shape for two heaps, by walking both from the named variables at once.
//
// Where one heap has a predicate, the other may have the same, or atoms that fold to it, or nothing at all.
#pragma once

#include "search/folding.hpp"

namespace wp::search {

// Atoms and equalities only, with a logical variable of its own for each integer. Nothing if the heaps
// differ too much. Without a folder they may differ in nothing but their pure facts.
std::optional<Heap> overlay(const Heap& older, const Heap& newer, std::span<const Var> named, Folder* folder,
                            const entail::Theory& theory);

}  // namespace wp::search
