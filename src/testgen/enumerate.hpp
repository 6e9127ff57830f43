// testgen/enumerate.hpp: one replayed run for each feasible path within the bounds.
//
// A path is a sequence of branch outcomes, with the command at which it ends. The executor may split one path
// into many cases of the initial heap; the smallest that it meets stands for them, unless another one faults.
// A run that breaks an `assume` is no path.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "symbolic/bounds.hpp"
#include "symbolic/executor.hpp"

namespace wp::testgen {

using symbolic::Bounds;

struct Exploration {
  std::uint64_t completed = 0;  // Faulting paths included.
  std::uint64_t faults = 0;
  std::uint64_t cut = 0;        // Feasible, and about to exceed the iterations of a loop.
  std::uint64_t undecided = 0;  // Possibly feasible, or possibly faulting.
  bool omits_heaps = false;     // Some command or the postcondition asked for more cells than were tried.

  struct Reach {  // By the completed paths and the cut ones.
    bool reached = false, held = false, failed = false;
  };
  std::vector<Reach> points;
};

// Hands over each run as it is found. `result` is kept up to date, so it stands if Exhausted is thrown.
void enumerate_paths(const Task& task, const Bounds& bounds, smt::Solver& solver, Budget& budget,
                     const std::function<void(const interpret::Replayed&)>& use, Exploration& result);

// Only counts the paths, and may count some that are impossible. Empty if the completed and the cut ones are
// more than `most_paths`, or take more than `effort` steps.
std::optional<Exploration> count_paths(const Task& task, const Bounds& bounds, std::uint64_t most_paths,
                                       std::uint64_t effort, smt::Solver& solver, Budget& budget);

}  // namespace wp::testgen
