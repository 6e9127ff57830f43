// entail/derivation.hpp: the growing store of proof nodes that all attempts on one task share.
//
// Nodes are never removed. A failed try is overwritten or left behind, and only what the root reaches is
// handed to the kernel.
#pragma once

#include <deque>

#include "kernel/rules.hpp"
#include "program/liveness.hpp"
#include "shape/segments.hpp"

namespace wp::entail {

using kernel::AtomIndex;
using kernel::NodeId;

struct Subgoal {
  NodeId node{};
  std::vector<kernel::Origin> origins;  // Of its atoms.
};
using Subgoals = std::vector<Subgoal>;

class Derivation {
 public:
  // All three must outlive the derivation.
  Derivation(const Task& task, smt::Solver& solver, Budget& budget);
  Derivation(const Derivation&) = delete;
  Derivation& operator=(const Derivation&) = delete;

  const Task& task() const { return task_; }
  Budget& budget() const { return budget_; }
  smt::Solver& solver() const { return solver_; }
  shape::Vocabulary& vocabulary() { return vocabulary_; }
  shape::Segments& segments() { return segments_; }
  const shape::Profile& profile(PredId id) const { return vocabulary_.profile(id); }

  // References to nodes and conclusions stay valid.
  kernel::Node& node(NodeId id) { return nodes_[index(id)]; }
  const Heap& heap(NodeId id) const { return nodes_[index(id)].heap; }
  std::size_t size() const { return nodes_.size(); }
  const Formula& conclusion(NodeId id) const;
  const Formula& conclusion(kernel::ConclusionId id) const { return conclusions_[index(id)].formula; }
  std::span<const Var> pinned(const kernel::Goal& goal) const;  // The variables that it reads, sorted.

  // Whether the run ends here with nothing left to show.
  bool is_final(const kernel::Goal& goal) const;

  kernel::ConclusionId add_conclusion(Formula formula);
  NodeId add(Heap heap, kernel::Goal goal);  // An open node, with the heap as it is given.
  // The node for a premise: closed at once if the heap is contradictory, and else open, and simplified
  // unless it is final.
  NodeId add_premise(Heap heap, kernel::Goal goal, bool check_integers = true);
  bool is_open(NodeId id) const { return std::holds_alternative<kernel::rule::Open>(nodes_[index(id)].rule); }

  void justify(NodeId id, kernel::Rule rule, std::vector<NodeId> premises);
  // Applies a rule whose one premise has this heap and the same goal, and returns that premise.
  NodeId advance(NodeId id, kernel::Rule rule, Heap premise);
  // Applies a rule for which the kernel gave this inference, and returns the premises that stay open.
  Subgoals apply(NodeId id, kernel::Rule rule, kernel::Inference inference);
  Subgoals cut(NodeId id, kernel::rule::Cut rule);

 private:
  struct Conclusion {
    Formula formula;
    std::vector<Var> variables;
  };

  const Task& task_;
  smt::Solver& solver_;
  Budget& budget_;
  Liveness liveness_;
  Definitions definitions_;
  shape::Vocabulary vocabulary_;
  shape::Segments segments_;
  std::deque<kernel::Node> nodes_;
  std::deque<Conclusion> conclusions_;
};

}  // namespace wp::entail
