#include "merge/default_bounds.hpp"

#include "merge/merged_query.hpp"
#include "support/tuning.hpp"

namespace wp::merge {

using linear::TooLarge;

namespace {

enum class Fit : std::uint8_t { too_large, cuts_loops, whole };

Fit fit_of(const Executor& executor, const Bounds& bounds, std::uint64_t effort) {
  try {
    return MergedQuery(executor, bounds, effort).unrolls_every_loop() ? Fit::whole : Fit::cuts_loops;
  } catch (const TooLarge&) {
    return Fit::too_large;
  }
}

Bounds loops_and_cells(const Executor& executor, std::optional<std::uint64_t> iterations,
                       std::optional<std::uint64_t> cells) {
  if (iterations && cells) return {*iterations, *cells};
  const Bounds usual;
  // A loop over a list needs as many cells as iterations, so the two grow together.
  const auto of_size = [&](std::uint64_t size) {
    return Bounds{iterations.value_or(size),
                  cells.value_or(iterations ? size : std::min(size, tuning::merge::kMostDefaultCells))};
  };
  const std::uint64_t effort = tuning::merge::kLeastQueryEffort +
                               tuning::merge::kQueryEffortPerPoint * executor.task.program.points.size();
  const std::uint64_t largest =
      std::clamp(iterations.value_or(0), usual.iterations, tuning::merge::kGenerousIterations);
  std::uint64_t size = iterations ? usual.cells : 1;
  while (size < largest && fit_of(executor, of_size(size + 1), effort) != Fit::too_large) ++size;
  const Bounds generous{tuning::merge::kGenerousIterations, of_size(size).cells};
  const bool needs_more = !iterations && fit_of(executor, of_size(size), effort) != Fit::whole;
  return needs_more && fit_of(executor, generous, tuning::merge::kEffortToBeGenerous) == Fit::whole
             ? generous
             : of_size(size);
}

// Rules that take no cell can be unfolded for ever.
std::uint64_t affordable_unfoldings(const Executor& executor, Bounds bounds) {
  std::uint64_t affordable = 0;
  try {
    while (affordable < tuning::merge::kMostDefaultUnfoldings) {
      const std::optional<std::uint64_t> too_few =
          MergedQuery(executor, bounds, tuning::merge::kEffortToBeGenerous).most_unfoldings();
      affordable = bounds.unfoldings;
      if (!too_few) break;
      bounds.unfoldings = std::min(2 * *too_few, tuning::merge::kMostDefaultUnfoldings);
    }
  } catch (const TooLarge&) {
    return affordable;
  }
  return affordable;
}

}  // namespace

Bounds bounds_to_merge(const Executor& executor, std::optional<std::uint64_t> iterations,
                       std::optional<std::uint64_t> cells, std::uint64_t unfoldings) {
  Bounds bounds = loops_and_cells(executor, iterations, cells);
  bounds.unfoldings = unfoldings != 0 ? unfoldings : affordable_unfoldings(executor, bounds);
  return bounds;
}

}  // namespace wp::merge
