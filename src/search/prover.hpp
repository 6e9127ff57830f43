// search/prover.hpp: proof search for one task, in attempts of bounded size and rising precision.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "kernel/certify.hpp"
#include "program/task.hpp"
#include "smt/solver.hpp"
#include "support/budget.hpp"
#include "support/log.hpp"

namespace wp::search {

// Where and why an attempt ended without a proof.
struct Obstacle {
  enum class Kind : std::uint8_t {
    possible_fault,   // The state does not show that the command at `point` is safe.
    postcondition,    // The state was not shown to entail the postcondition.
    too_many_states,  // The shapes at `point` did not settle.
    hint_on_entry,    // The invariant of the loop whose head is `point` was not shown on entry,
    hint_after_body,  // or after the body.
    no_descent,       // Safe, but no measure descends round the loop whose head is `point`.
    arithmetic,       // A proof was found, but the solver did not confirm a fact that it needs at `point`.
  };
  Kind kind = Kind::possible_fault;
  PointId point{};
  kernel::Proof partial;              // With rule::Open at the goals that are left.
  kernel::NodeId node{};              // The stuck goal in `partial`, or the first node of `cycle`.
  std::vector<kernel::NodeId> cycle;  // For no_descent: the nodes of a cycle without descent, in order.
};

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
