// refute/limited_refuter.hpp: the refuter for a program with `limit_runs` or `limit_faults`.
//
// Limits seldom bind, and each would be one more branch to follow. So the hunt ignores them until it finds a
// run that breaks one, and then starts again within them. What it shows was replayed on the task itself.
#pragma once

#include "refute/refuter.hpp"

namespace wp::refute {

// The members mean what the Refuter's do.
class LimitedRefuter {
 public:
  LimitedRefuter(const Task& task, smt::Solver& solver, Budget& budget, const Log& log,
                 Refuter::Manner manner = Refuter::Manner::thorough);

  void run(std::uint64_t steps);
  bool is_done() const { return refuter_->is_done(); }
  void assume_safe() { refuter_->assume_safe(); }
  void suspect(std::span<const PointId> points) { refuter_->suspect(points); }

  const std::optional<interpret::Replayed>& fault() const { return view_ ? fault_ : refuter_->fault(); }
  const std::optional<interpret::Replayed>& endless() const { return view_ ? endless_ : refuter_->endless(); }
  std::uint64_t steps() const { return earlier_steps_ + refuter_->steps(); }
  std::uint64_t heaps_tried() const { return refuter_->heaps_tried(); }

 private:
  bool confirm(const std::optional<interpret::Replayed>& found,
               std::optional<interpret::Replayed>& confirmed);
  void start_within(RunKind kind);

  const Task& task_;
  smt::Solver& solver_;
  Budget& budget_;
  const Log& log_;
  Refuter::Manner manner_;
  std::optional<Task> view_;  // What the refuter sees. It is the task itself if that has no limits.
  std::optional<Refuter> refuter_;
  std::optional<interpret::Replayed> fault_, endless_;
  std::uint64_t earlier_steps_ = 0;
};

}  // namespace wp::refute
