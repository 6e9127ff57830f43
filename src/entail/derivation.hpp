// entail/derivation.hpp: the growing store of proof nodes that all attempts on one task share.
//
// Nodes are never removed. A failed try is overwritten or left behind, and only what the root reaches is
// handed to the kernel.
#pragma once

#include <deque>
#include <map>

#include "kernel/checker.hpp"
#include "program/liveness.hpp"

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
  // Both must outlive the derivation.
  Derivation(const Task& task, Budget& budget);
  Derivation(const Derivation&) = delete;
  Derivation& operator=(const Derivation&) = delete;

  const Liveness& liveness() const { return liveness_; }

  // References to nodes and conclusions stay valid.
  kernel::Node& node(NodeId id) { return nodes_[index(id)]; }
  const Heap& heap(NodeId id) const { return nodes_[index(id)].heap; }
  const Formula& conclusion(NodeId id) const;
  const Formula& conclusion(kernel::ConclusionId id) const { return conclusions_[index(id)].formula; }
  kernel::Postcondition& postcondition(kernel::PostconditionId id) { return regions_[index(id)].outlets; }

  // The variables that the goal reads, sorted. In a region, only those of the region.
  std::span<const Var> pinned(const kernel::Goal& goal);
  std::span<const Var> pinned(NodeId id) { return pinned(node(id).goal); }
  // Whether the run ends here with nothing left to show.
  bool is_final(const kernel::Goal& goal) const;
  // Whether the specification lets a proof drop cells. The outlets of regions then do too.
  bool tolerates_garbage() const {
    return !task_.specification.keepers && kernel::tolerates_frame(regions_.front().outlets);
  }

  // For a region in which only these sorted program variables and parameters occur. Its formulas may be
  // filled in later.
  kernel::PostconditionId add_postcondition(kernel::Postcondition outlets, std::vector<Var> variables);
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
  struct Region {
    kernel::Postcondition outlets;
    std::vector<Var> variables;
    std::map<PointId, std::vector<Var>> live;
  };

  const Task& task_;
  Budget& budget_;
  Liveness liveness_;
  std::deque<Region> regions_;
  std::deque<kernel::Node> nodes_;
  std::deque<Conclusion> conclusions_;
};

}  // namespace wp::entail
