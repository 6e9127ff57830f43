// search/abstraction.hpp: the proof steps that forget, so that a loop meets finitely many shapes.
#pragma once

#include "search/folding.hpp"
#include "search/stale.hpp"
#include "search/workspace.hpp"

namespace wp::search {

// Each function extends the proof from an open node, and returns the open node at the end.
class Abstraction {
 public:
  // All must outlive the abstraction. It adds to `forgotten`.
  Abstraction(Workspace& workspace, PointId site, const Precision& precision, const Family& family,
              const std::vector<PredId>& derived, Details& forgotten);

  NodeId without_garbage(NodeId node);
  NodeId without(const std::vector<AtomIndex>& atoms, NodeId node);  // They are sorted.
  NodeId summarised(NodeId node);
  NodeId shortened(NodeId node);  // For a heap that has grown along straight-line code.
  void note_fold();               // That one was made elsewhere, for a link or a join.
  Folder& folder() { return folder_; }

 private:
  NodeId without_stale_slots(NodeId node);
  NodeId take(Folding folding, NodeId node);
  std::optional<Folding> next_folding(const Heap& heap, std::span<const Var> named);
  void learn();

  Workspace& workspace_;
  entail::Derivation& derivation_;
  const shape::Vocabulary& vocabulary_;
  PointId site_;
  const Precision& precision_;
  Details& forgotten_;
  const Family& family_;
  Folder folder_;
  bool may_drop_cells_;
  std::vector<StaleSlot> stale_slots_;
  bool has_learned_ = false;
};

}  // namespace wp::search
