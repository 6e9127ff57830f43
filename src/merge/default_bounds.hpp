// merge/default_bounds.hpp: bounds that suit a program. They rest on counted steps, never on the clock.
#pragma once

#include <optional>

#include "symbolic/bounds.hpp"
#include "symbolic/executor.hpp"

namespace wp::merge {

using symbolic::Bounds;
using symbolic::Executor;

// Fills in the bounds that are not given, so that the merged query stays small.
Bounds bounds_to_merge(const Executor& executor, std::optional<std::uint64_t> iterations,
                       std::optional<std::uint64_t> cells, std::uint64_t unfoldings = 0);

}  // namespace wp::merge
