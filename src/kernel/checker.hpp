// kernel/checker.hpp: checks one inference at a time: the rule applies, and the stated premises follow.
#pragma once

#include "kernel/routes.hpp"
#include "kernel/rules.hpp"
#include "program/liveness.hpp"

namespace wp::kernel {

// Whether the goal's truth survives the loss of cells: a formula with `true` in every disjunct, or a program
// with such a postcondition or none.
bool tolerates_frame(const Goal& goal, const Task& task, const Proof& proof);

class Checker {
 public:
  // The proof must be well formed. All must outlive the checker.
  Checker(const Task& task, const Proof& proof, const Liveness& liveness, Arithmetic arithmetic)
      : task_(task), proof_(proof), liveness_(liveness), arithmetic_(arithmetic) {}

  void check_claim() const;                  // Throws Refusal.
  std::vector<Flow> check(NodeId id) const;  // Throws Refusal.

 private:
  Inference infer(const Node& node) const;
  Inference run(const Node& node) const;
  Inference instantiate(const Node& node, const Substitution& substitution) const;
  Flow connect(const Node& node, Premise premise, NodeId target) const;
  bool reads(const Goal& goal, Var var) const;

  const Task& task_;
  const Proof& proof_;
  const Liveness& liveness_;
  Arithmetic arithmetic_;
};

}  // namespace wp::kernel
