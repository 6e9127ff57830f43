// search/prover.hpp: proof search for one task, in attempts of bounded size and rising precision.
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

  // Gives the next attempt a turn. Throws Exhausted, or InternalError if the kernel rejects a proof.
  std::optional<kernel::Theorem> attempt();
  bool has_attempts_left() const;

  // The most telling obstacle so far; set once an attempt has ended without a proof.
  const std::optional<Obstacle>& obstacle() const;
  // Set if the task asks for termination, and an attempt proved safety only.
  const std::optional<kernel::Theorem>& safety() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace wp::search
