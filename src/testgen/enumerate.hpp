// testgen/enumerate.hpp: one replayed run for each feasible path within the bounds.
//
// A path is a sequence of branch outcomes, with the command at which it ends. The executor may split one path
// into many cases of the initial heap; the smallest that it meets stands for them, unless another one faults.
// A run that breaks an `assume` is no path.
//
// Each path is followed to its end by the shortest way in sight, so runs come at a steady pace. The next to
// be followed is by turns the shortest, and the shortest that takes a branch which no run has taken.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "support/tuning.hpp"
#include "symbolic/bounds.hpp"
#include "symbolic/executor.hpp"

namespace wp::testgen {

using symbolic::Bounds;

struct Exploration {
  std::uint64_t completed = 0;  // Faulting paths included.
  std::uint64_t faults = 0;
  std::uint64_t cut = 0;        // Feasible, and about to exceed the iterations of a loop.
  std::uint64_t undecided = 0;  // Possibly feasible, or possibly faulting.
  std::uint64_t beyond = 0;     // Of the completed ones, those that exceed the bound.
  bool omits_heaps = false;     // Some command or the postcondition asked for more cells than were tried.

  struct Reach {  // By the completed paths and the cut ones.
    bool reached = false, held = false, failed = false;
  };
  std::vector<Reach> points;
};

struct Plan {
  // If the bound leaves branches without a run, look for runs that take them among longer paths.
  bool goes_beyond = false;
  std::uint64_t most_weight_held =
      tuning::testgen::kMostWeightHeld;  // Of the paths that wait; see Path::weight.
};

class PathWalk;

// It may hold so much that freeing it takes long, so after a time-out, report first.
class Enumeration {
 public:
  using Use = std::function<void(const interpret::Replayed&)>;

  // Hands each run to `use` as it is found. `result` is kept up to date, so it stands if Exhausted is thrown.
  // What is passed by reference must outlive it.
  Enumeration(const Task& task, const Bounds& bounds, smt::Solver& solver, Budget& budget, Use use,
              Exploration& result, const Plan& plan = {});
  Enumeration(const Enumeration&) = delete;
  Enumeration& operator=(const Enumeration&) = delete;
  ~Enumeration();

  void run();

 private:
  std::unique_ptr<PathWalk> walk_;
};

// Only counts the paths, and may count some that are impossible. Empty if the completed and the cut ones are
// more than `most_paths`, or take more than `effort` steps.
std::optional<Exploration> count_paths(const Task& task, const Bounds& bounds, std::uint64_t most_paths,
                                       std::uint64_t effort, smt::Solver& solver, Budget& budget);

}  // namespace wp::testgen
