// refute/refuter.hpp: the hunt for a run that faults or, under termination, never ends.
//
// It works in slices of counted steps, so that its caller can do other things between them. Finding nothing
// never shows that there is nothing.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "interpret/replay.hpp"
#include "support/log.hpp"

namespace wp::refute {

class Refuter {
 public:
  // A glance looks only for faults, and passes over the branches that it would take the solver to enter.
  enum class Manner : std::uint8_t { thorough, glance };

  // All four must outlive the refuter. It throws Exhausted, and what it has found by then stays readable.
  Refuter(const Task& task, smt::Solver& solver, Budget& budget, const Log& log,
          Manner manner = Manner::thorough);
  Refuter(const Refuter&) = delete;
  Refuter& operator=(const Refuter&) = delete;
  ~Refuter();

  // Takes about this many steps. It stops early at the first endless run. After a fault it takes some further
  // steps to look for one on a smaller heap, and is then done.
  void run(std::uint64_t steps);
  bool is_done() const;

  void assume_safe();  // From now on only endless runs are of interest.
  void suspect(
      std::span<const PointId> points);  // A cycle of the program on which nothing was seen to descend.

  const std::optional<interpret::Replayed>& fault() const;
  const std::optional<interpret::Replayed>& endless() const;
  std::uint64_t steps() const;
  std::uint64_t heaps_tried() const;

 private:
  class Search;
  std::unique_ptr<Search> search_;
};

}  // namespace wp::refute
