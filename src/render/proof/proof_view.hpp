// render/proof/proof_view.hpp: a proof as every format shows it: nodes numbered and ordered, atoms tagged,
// variables named.
//
// A node's premises get the next free numbers when the node is reached, depth first. The tree of node 0 comes
// first, then each lemma or summary in the order of its first use. Nodes that nothing leads to are left out.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "kernel/flow.hpp"
#include "program/task.hpp"
#include "render/formula/names.hpp"

namespace wp::render {

using kernel::NodeId;

class ProofView {
 public:
  // Both must outlive the view. The proof may be a partial one.
  ProofView(const Task& task, const kernel::Proof& original);
  ProofView(const ProofView&) = delete;
  ProofView& operator=(const ProofView&) = delete;

  const Task& task() const { return *task_; }
  const kernel::Proof& proof() const { return *proof_; }
  // The nodes of each tree, depth first. Tree 0 proves the claim, and each other a lemma or a summary.
  const std::vector<std::vector<NodeId>>& trees() const { return trees_; }
  const std::string& title(std::size_t tree) const {
    return titles_[tree];
  }  // "Lemma 2", "Summary 1 of append"

  bool shows(NodeId node) const { return places_[index(node)].number.has_value(); }
  std::vector<NodeId> shown(std::span<const NodeId> nodes) const;
  std::size_t number(NodeId node) const { return places_[index(node)].number.value_or(0); }
  std::size_t depth(NodeId node) const { return places_[index(node)].depth; }
  std::size_t tree(NodeId node) const { return places_[index(node)].tree; }
  std::span<const unsigned> tags(NodeId node) const { return places_[index(node)].tags; }  // 0 for a cell.
  const kernel::Flow* flow(NodeId from, NodeId to) const;

  // Where the node links back to: its companion, or the induction hypotheses that it uses.
  std::vector<NodeId> targets(NodeId node) const;
  std::set<NodeId> companions() const;  // The targets of all the nodes.

  ReadableHeap heap(NodeId node) const;
  Tokens left_side(NodeId node) const;
  Tokens right_side(NodeId node) const;
  std::optional<Span> span(NodeId node) const;  // What the node is about. A lemma has no place.

  // The definitions of the derived predicates that the nodes use.
  std::vector<PrintedDefinition> derived_definitions() const;

 private:
  struct Place {
    std::optional<std::size_t> number;
    std::size_t depth = 0;
    std::size_t tree = 0;
    std::vector<unsigned> tags;
    Scope scope;
    std::optional<PointId>
        asker;  // Of an entailment: the heap assertion, or the point in a procedure, that needs it.
  };
  void give_titles();
  void lay_out_tree(NodeId root);
  void place_root(NodeId root);
  void place_premise(NodeId node, NodeId premise);

  const Task* task_;
  std::optional<kernel::Proof> fused_;
  const kernel::Proof* proof_;
  Namer namer_;
  std::vector<std::vector<kernel::Flow>> flows_;
  std::vector<Place> places_;
  std::vector<std::vector<NodeId>> trees_;
  std::vector<std::string> titles_;
  std::size_t numbered_ = 0;
};

// The premises that stand under the node in its tree: none for a back-link.
std::span<const NodeId> children(const kernel::Node& node);
std::optional<NodeId> link_target(const kernel::Node& node);
std::vector<NodeId> lemmas_used(const kernel::Node& node);
// The node under which each node stands. A root stands under itself.
std::vector<NodeId> parents(const kernel::Proof& proof);
// The outlet at which the node stands, if it ends a region and not the whole program.
const kernel::Outlet* region_outlet(const kernel::Proof& proof, NodeId node);
const kernel::rule::Local* framing_rule(const kernel::Node& node);  // Its Local or Call rule, or null.
std::vector<Atom> frame_of(const kernel::Node& node);               // The atoms that this rule sets aside.
// The node that proves the first premise of a Call rule, past any back-link.
NodeId summary_used(const kernel::Proof& proof, NodeId call);

// The node's right side for a figure, where a program that has ended must not look like a gap.
Tokens figure_right_side(const ProofView& view, NodeId node);
std::string figure_goal(const ProofView& view, NodeId node);

// The precondition with its atoms tagged, and the sequent that a verdict is about.
Tokens precondition_tokens(const Task& task);
Tokens claim_tokens(const Task& task);

void collect_predicates(const Heap& heap, std::vector<PredId>& used);
// The definitions of the derived predicates among `used` and of those that they use in turn.
std::vector<PrintedDefinition> derived_definitions(const Task& task, const Definitions& definitions,
                                                   std::vector<PredId> used);

}  // namespace wp::render
