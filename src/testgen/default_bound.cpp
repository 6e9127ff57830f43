#include "testgen/default_bound.hpp"

#include "program/call_graph.hpp"
#include "support/tuning.hpp"
#include "testgen/enumerate.hpp"

namespace wp::testgen {

std::uint64_t iterations_to_enumerate(const Task& task, smt::Solver& solver, Budget& budget) {
  const Bounds usual;
  if (task.program.loops.empty() && !recurses(task.program)) return usual.iterations;
  const std::uint64_t last_step = budget.steps() + tuning::testgen::kEffortToCount;
  const auto count = [&](std::uint64_t iterations, std::uint64_t effort) {
    return count_paths(task, {iterations, usual.cells}, tuning::testgen::kMostDefaultPaths, effort, solver,
                       budget);
  };
  for (std::uint64_t iterations = 2; iterations <= usual.iterations; ++iterations) {
    const auto counts = count(iterations, last_step - std::min(last_step, budget.steps()));
    if (!counts) return iterations - 1;
    if (counts->cut == 0) return usual.iterations;
  }
  const auto counts = count(tuning::testgen::kGenerousIterations, tuning::testgen::kEffortToBeGenerous);
  return counts && counts->cut == 0 ? tuning::testgen::kGenerousIterations : usual.iterations;
}

}  // namespace wp::testgen
