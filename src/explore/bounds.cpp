#include "explore/bounds.hpp"

#include "explore/enumerate.hpp"
#include "explore/merge.hpp"

namespace wp::explore {
namespace {

constexpr std::uint64_t kGenerousIterations = 1'000;
constexpr std::uint64_t kMostDefaultPaths = 1'000;
constexpr std::uint64_t kEffortToCount = 500'000;
constexpr std::uint64_t kEffortToBeGenerous = 100'000;
constexpr std::uint64_t kLeastQueryEffort = 10'000;
constexpr std::uint64_t kQueryEffortPerPoint = 50;
constexpr std::uint64_t kMostDefaultCells = 6;

enum class Fit : std::uint8_t { too_large, cuts_loops, whole };

Fit fit_of(const Executor& executor, const Bounds& bounds, std::uint64_t effort) {
  try {
    return MergedQuery(executor, bounds, effort).unrolls_every_loop() ? Fit::whole : Fit::cuts_loops;
  } catch (const TooLarge&) {
    return Fit::too_large;
  }
}

}  // namespace

std::uint64_t iterations_to_enumerate(const Task& task, smt::Solver& solver, Budget& budget) {
  const Bounds usual;
  if (task.program.loops.empty()) return usual.iterations;
  const std::uint64_t last_step = budget.steps() + kEffortToCount;
  const auto count = [&](std::uint64_t iterations, std::uint64_t effort) {
    return count_paths(task, {iterations, usual.cells}, kMostDefaultPaths, effort, solver, budget);
  };
  for (std::uint64_t iterations = 2; iterations <= usual.iterations; ++iterations) {
    const auto counts = count(iterations, last_step - std::min(last_step, budget.steps()));
    if (!counts) return iterations - 1;
    if (counts->cut == 0) return usual.iterations;
  }
  const auto counts = count(kGenerousIterations, kEffortToBeGenerous);
  return counts && counts->cut == 0 ? kGenerousIterations : usual.iterations;
}

Bounds bounds_to_merge(const Executor& executor, std::optional<std::uint64_t> iterations,
                       std::optional<std::uint64_t> cells) {
  if (iterations && cells) return {*iterations, *cells};
  const Bounds usual;
  // A loop over a list needs as many cells as iterations, so the two grow together.
  const auto of_size = [&](std::uint64_t size) {
    return Bounds{iterations.value_or(size),
                  cells.value_or(iterations ? size : std::min(size, kMostDefaultCells))};
  };
  const std::uint64_t effort = kLeastQueryEffort + kQueryEffortPerPoint * executor.task.program.points.size();
  const std::uint64_t largest = std::clamp(iterations.value_or(0), usual.iterations, kGenerousIterations);
  std::uint64_t size = iterations ? usual.cells : 1;
  while (size < largest && fit_of(executor, of_size(size + 1), effort) != Fit::too_large) ++size;
  const Bounds generous{kGenerousIterations, of_size(size).cells};
  const bool needs_more = !iterations && fit_of(executor, of_size(size), effort) != Fit::whole;
  return needs_more && fit_of(executor, generous, kEffortToBeGenerous) == Fit::whole ? generous
                                                                                     : of_size(size);
}

}  // namespace wp::explore
