// search/prover.hpp: proof search for one task, in turns of bounded length, with precision raised where it
// fails.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "kernel/certify.hpp"
#include "obstacle/obstacle.hpp"
#include "program/task.hpp"
#include "smt/solver.hpp"
#include "support/budget.hpp"
#include "support/log.hpp"

namespace wp::search {

class Prover {
 public:
  // All four must outlive the prover.
  Prover(const Task& task, smt::Solver& solver, Budget& budget, const Log& log);
  Prover(const Prover&) = delete;
  Prover& operator=(const Prover&) = delete;
  ~Prover();

  // The hint of this loop must suffice: nothing is inferred beside it, and it is never passed over.
  void bind_to_hint(PointId head);

  // Gives the next trial a turn. Throws Exhausted, or InternalError if the kernel rejects a proof.
  std::optional<kernel::Theorem> attempt();
  bool has_attempts_left() const;

  // The most telling obstacle so far; set once an attempt has ended without a proof.
  const std::optional<Obstacle>& obstacle() const;
  // The goal at hand, alone, as the obstacle of a search that a limit has ended.
  std::optional<Obstacle> interruption() const;
  // Set if the task asks for termination, and an attempt proved safety only.
  const std::optional<kernel::Theorem>& safety() const;

 private:
  class Search;
  void start_without_hints();

  std::unique_ptr<Search> search_;
  // Hints that hold may forget what a measure needs, so a second search then shares the time, as if none
  // were written.
  std::optional<Task> unhinted_task_;
  std::unique_ptr<Search> unhinted_;
};

}  // namespace wp::search
