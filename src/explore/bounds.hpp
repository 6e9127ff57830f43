// explore/bounds.hpp: how far a bounded exploration goes, and bounds that suit a program.
//
// The choices rest on counted steps, so the same program always gets the same bounds.
#pragma once

#include <cstdint>
#include <optional>

#include "explore/executor.hpp"

namespace wp::explore {

struct Bounds {
  std::uint64_t iterations = 10;  // Of a loop's body, each time that the loop is entered.
  std::uint64_t cells = 4;        // In the initial heap, beyond the fewest that the precondition allows.
};

// The usual iterations, or fewer if paths would be too many, or more if then no path is cut.
std::uint64_t iterations_to_enumerate(const Task& task, smt::Solver& solver, Budget& budget);

// Fills in the bounds that are not given, alike, so that the merged query stays small.
Bounds bounds_to_merge(const Executor& executor, std::optional<std::uint64_t> iterations,
                       std::optional<std::uint64_t> cells);

}  // namespace wp::explore
