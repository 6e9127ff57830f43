// obstacle/obstacle.hpp: what the search reports when it has no proof. It is advice, and no verdict.
#pragma once

#include <optional>
#include <vector>

#include "interpret/witness.hpp"
#include "kernel/proof.hpp"

namespace wp {

// Why a measure or a lemma that the user gave was of no use.
struct UselessHint {
  enum class Reason : std::uint8_t {
    may_grow,
    may_be_negative,  // It falls, but was not shown to stay at 0 or above.
    may_stay,
    no_predicate,  // For cells(x): no predicate of the state starts at x.
    has_no_value,  // It names a logical variable of another claim.
    unproved_lemma,
  };
  Reason reason = Reason::may_stay;
  Span span;
};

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
    interrupted,      // A limit ended the search at `point`, before any attempt had failed.
    lost_cell,        // The state does not show that the variables lead to every cell.
    other_fault,      // A run faults at `point`, but the claim is about faults of another kind.
  };
  Kind kind = Kind::possible_fault;
  PointId point{};
  kernel::Proof partial;                   // With rule::Open at the goals that are left.
  kernel::NodeId node{};                   // The stuck goal in `partial`, or the first node of `cycle`.
  std::vector<kernel::NodeId> cycle;       // For no_descent: the nodes of a cycle without descent, in order.
  std::optional<interpret::State> breach;  // For a hint: a state that breaks it, and that a run reaches.
  std::vector<UselessHint> useless_hints;
};

}  // namespace wp
