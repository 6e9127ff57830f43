// search/abstraction.hpp: the proof steps that forget, so that a loop meets finitely many shapes.
#pragma once

#include "search/folding.hpp"
#include "shape/chains.hpp"

namespace wp::search {

using kernel::NodeId;

// Each function extends the proof from an open node, and returns the open node at the end.
class Abstraction {
 public:
  Abstraction(entail::Lemmas& lemmas, shape::Chains& chains, const Strategy& strategy);

  NodeId without_garbage(NodeId node);
  NodeId without(const std::vector<AtomIndex>& atoms, NodeId node);  // They are sorted.
  NodeId summarised(NodeId node);
  Folder& folder() { return folder_; }

 private:
  NodeId without_sharing(NodeId node);
  std::optional<Folding> next_folding(const Survey& survey);
  std::optional<Folding> fold_into_chain(const Survey& survey, Loss to_beat);
  std::optional<Folding> fold_along(std::size_t spine, const Heap& heap, std::span<const Var> named);

  entail::Lemmas& lemmas_;
  entail::Derivation& derivation_;
  shape::Chains& chains_;
  const Strategy& strategy_;
  Folder folder_;
  bool may_frame_;
  std::size_t chains_used_ = 0;
};

// Whether the program's specification lets a proof drop cells.
bool tolerates_garbage(const Task& task);

}  // namespace wp::search
