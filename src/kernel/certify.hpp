// kernel/certify.hpp: the only way to a Theorem.
//
// A cyclic proof holds only as a whole, so no single rule returns one. certify() checks that the proof is
// well formed, replays every step, derives every slope and runs the trace check. Nothing turns that off.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "kernel/flow.hpp"
#include "kernel/proof.hpp"
#include "program/liveness.hpp"
#include "program/task.hpp"
#include "smt/solver.hpp"
#include "support/budget.hpp"
#include "trace/descent.hpp"

namespace wp::kernel {

enum class Reason : std::uint8_t {
  malformed,            // An index out of range, a clash of sorts, a variable of the wrong kind.
  changed_definitions,  // The proof does not start with the task's definitions.
  wrong_claim,          // Node 0 does not follow from the precondition at the start of the program.
  open_goal,
  wrong_rule,  // The rule does not apply to this kind of goal or atom.
  wrong_premise_count,
  wrong_goal,  // A premise has another right-hand side than the rule gives.
  not_contradictory,
  no_such_cell,
  missing_slot,
  reachable_fault,
  missing_atom,
  leftover_atom,
  unproved_fact,
  unproved_arithmetic,
  live_variable,  // A substitution touches a variable that the right-hand side reads.
  not_fresh,
  not_a_tree,
  no_descent,
  leaves_region,  // A run may end elsewhere than at an outlet.
  dead_variable,  // An outlet speaks of a variable that is not live there.
  lost_cell,
};

struct Rejection {
  NodeId node{};
  Reason reason = Reason::malformed;
  std::string detail;
};

std::string to_string(Reason reason);  // A phrase for users.

// A path from one companion to the next within a strongly connected component, and its slopes. They index
// the two nodes' measures; under Property::safety, one more measure after those of a program node stands
// for the steps left until a fault.
struct Passage {
  std::vector<NodeId> nodes;  // From the one companion to the other, both included.
  std::vector<trace::Slope> slopes;
};

class Theorem {
 public:
  const Task& claim() const { return claim_; }
  Property property() const { return claim_.property; }
  // Whether the claim has the task's commands, definitions and formulas, and at least its property.
  bool proves(const Task& task) const;
  const Proof& proof() const { return proof_; }
  const std::vector<Passage>& passages() const { return passages_; }

 private:
  Theorem(Task claim, Proof proof, std::vector<Passage> passages)
      : claim_(std::move(claim)), proof_(std::move(proof)), passages_(std::move(passages)) {}
  friend std::variant<Theorem, Rejection> certify(const Task& task, Property property, Proof proof,
                                                  smt::Solver& solver, Budget& budget);
  Task claim_;
  Proof proof_;
  std::vector<Passage> passages_;
};

// Safe on any Proof value, however malformed. `property` is what is claimed, whatever the task asks.
std::variant<Theorem, Rejection> certify(const Task& task, Property property, Proof proof,
                                         smt::Solver& solver, Budget& budget);

// The edges out of each node, premises first, for drawing a proof. It takes arithmetic on trust, and gives
// an open or rejected node no edges.
std::vector<std::vector<Flow>> flows_of(const Task& task, const Proof& proof, Budget& budget);
std::vector<std::vector<Flow>> flows_of(const Task& task, const Proof& proof, const Liveness& liveness,
                                        Budget& budget);

// The variables that a goal at each point depends on.
Liveness liveness_of(const Task& task, Budget& budget);

}  // namespace wp::kernel
