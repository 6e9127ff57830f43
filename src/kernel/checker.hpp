// kernel/checker.hpp: checks one inference at a time: the rule applies, and the stated premises follow.
#pragma once

#include "kernel/routes.hpp"
#include "kernel/rules.hpp"
#include "program/liveness.hpp"

namespace wp::kernel {

// Whether it survives the loss of cells: it has `true` in every disjunct, or asks nothing.
bool tolerates_frame(const Formula& formula);
bool tolerates_frame(const Postcondition& postcondition);

class Checker {
 public:
  // The proof must be well formed. All must outlive the checker.
  Checker(const Task& task, const Proof& proof, const Liveness& liveness, Arithmetic arithmetic);

  void check_outlets() const;                // Throws Refusal.
  void check_claim() const;                  // Throws Refusal.
  std::vector<Flow> check(NodeId id) const;  // Throws Refusal.

 private:
  Inference infer(const Node& node) const;
  Inference run(const Heap& heap, const ProgramGoal& goal) const;
  Inference instantiate(const Node& node, const Substitution& substitution) const;
  Flow connect(const Node& node, Premise premise, NodeId target) const;
  bool is_tolerant(const Goal& goal) const;
  bool reads(const Goal& goal, Var var) const;

  const Task& task_;
  const Proof& proof_;
  const Liveness& liveness_;
  Arithmetic arithmetic_;
  std::vector<std::vector<Var>> outlet_variables_;  // For each postcondition, sorted.
};

}  // namespace wp::kernel
