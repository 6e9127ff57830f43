// divergence/orbit.hpp: a concrete run that keeps coming back to one loop head, and the witnesses that it
// suggests.
//
// Everything here is guesswork; the interpreter's replay decides.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "divergence/picks.hpp"
#include "symbolic/executor.hpp"
#include "symbolic/relevance.hpp"

namespace wp::divergence {

using symbolic::Executor;
using symbolic::Path;

struct Orbit {
  struct Visit {
    interpret::State state;
    std::uint64_t steps = 0;
    std::size_t choices = 0;  // How many were made before it.
    std::uint64_t route = 0;  // A hash of the points since the visit before.
  };
  interpret::Witness run;  // It stands at the loop head.
  std::vector<Visit> visits;
  std::size_t period = 0;      // The visits that the lap which it imitates takes.
  std::vector<Var> variables;  // Those that bear on its course or on a check.
  Picks picks;

  interpret::Witness up_to(std::size_t visit, interpret::Ending ending) const;
};

// The run of a path, with nil for each pointer that may be nil. Empty if none is found.
std::optional<interpret::Witness> witness_without_dangling(const Executor& executor, Path path);

// Runs on from the start of the witness's last lap, which begins after `stem` steps, making that lap's
// choices again and again, but for those that are picked. Empty if the run soon ends or leaves the loop.
std::optional<Orbit> orbit_of(const Executor& executor, const symbolic::Relevance& relevance,
                              const interpret::Witness& witness, std::uint64_t stem, const Picks& picks = {});

// The shortest start of the run that ends in Repeats at the witness's point.
std::optional<interpret::Replayed> earliest_repetition(const Executor& executor,
                                                       const interpret::Witness& witness);

// These may throw TooLarge. The first is for an orbit whose period restores all that bears on its course.
std::optional<interpret::Replayed> find_exact_recurrence(const Executor& executor, const Orbit& orbit);
std::optional<interpret::Replayed> find_recurrence(const Executor& executor, const Orbit& orbit);
std::optional<interpret::Replayed> find_confinement(const Executor& executor, const Orbit& orbit,
                                                    const Loop& loop);

}  // namespace wp::divergence
