#include "search/extraction.hpp"

#include <algorithm>
#include <map>

namespace wp::search {
namespace {

namespace rule = kernel::rule;

void drop_idle_entries(Substitution& substitution) {
  Substitution rest;
  for (const auto& [from, to] : substitution.entries()) {
    if (from != to) rest.set(from, to);
  }
  substitution = std::move(rest);
}

class Extractor {
 public:
  Extractor(Workspace& workspace, Extent extent)
      : derivation_(workspace.derivation),
        vocabulary_(workspace.theory.vocabulary()),
        ranked_(workspace.ranked),
        extent_(extent) {
    proof_.definitions = workspace.task.definitions;
    proof_.postconditions = {derivation_.postcondition(kernel::kOwnPostcondition)};
  }

  Extract run(const Nodes& roots) && {
    Nodes placed;
    for (const NodeId root : roots) placed.push_back(place(root));
    for (const NodeId root : placed) grow(root, extent_ != Extent::statement);
    for (std::size_t i = 0; i < lemmas_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
      if (!placed_.contains(lemmas_[i])) grow(place(lemmas_[i], true), extent_ == Extent::whole);
    }
    // A goal of an induction has measures, in case a later step uses it as a lemma.
    std::ranges::sort(lemmas_);
    for (std::size_t i = 0; i < proof_.nodes.size(); ++i) {
      kernel::Node& node = proof_.nodes[i];
      if (!kernel::point_of(node.goal) && !std::ranges::binary_search(lemmas_, sources_[i]))
        node.measures.clear();
      renumber(node);
    }
    return {std::move(proof_), std::move(placed_), std::move(sources_)};
  }

 private:
  void leave_open(NodeId id) {
    proof_.nodes[index(id)].rule = rule::Open{};
    proof_.nodes[index(id)].premises.clear();
  }

  void grow(NodeId root, bool has_proof) {
    if (!has_proof) return leave_open(root);
    for (pending_.push_back(root); !pending_.empty();) {
      const NodeId next = pending_.back();
      pending_.pop_back();
      complete(next);
    }
  }

  // A first link that renames nothing needs no node: the state itself stands there. One with measures stays.
  NodeId place(NodeId old, bool stays = false) {
    const auto id = id_at<NodeId>(proof_.nodes.size());
    for (;; stays = extent_ == Extent::outline) {
      placed_.emplace(old, id);
      const kernel::Node& node = derivation_.node(old);
      const auto* link = std::get_if<rule::Backlink>(&node.rule);
      const auto is_idle = [](const VarPair& entry) { return entry.first == entry.second; };
      if (stays || !node.measures.empty() || link == nullptr || placed_.contains(node.premises[0]) ||
          !std::ranges::all_of(link->substitution.entries(), is_idle))
        break;
      old = node.premises[0];
    }
    proof_.nodes.push_back(derivation_.node(old));
    sources_.push_back(old);
    return id;
  }

  void complete(NodeId id) {
    if (extent_ == Extent::outline && ranked_.contains(sources_[index(id)])) return leave_open(id);
    std::vector<NodeId> premises = proof_.at(id).premises;
    kernel::Rule& rule = proof_.nodes[index(id)].rule;
    auto* link = std::get_if<rule::Backlink>(&rule);
    const bool stays = link != nullptr && extent_ == Extent::outline;
    if (link != nullptr) {
      drop_idle_entries(link->substitution);
      if (const auto target = placed_.find(premises[0]); target != placed_.end()) {
        proof_.nodes[index(id)].premises[0] = target->second;
        return;
      }
      rule = rule::Subst{Substitution(link->substitution)};
    }
    for_each_lemma(rule, [&](NodeId& lemma) { lemmas_.push_back(lemma); });
    for (NodeId& premise : premises) premise = place(premise, stays);
    pending_.insert(pending_.end(), premises.rbegin(), premises.rend());
    proof_.nodes[index(id)].premises = std::move(premises);
  }

  static void for_each_lemma(kernel::Rule& rule, const std::function<void(NodeId&)>& visit) {
    if (auto* cut = std::get_if<rule::Cut>(&rule)) visit(cut->lemma);
    if (auto* fold = std::get_if<rule::Fold>(&rule)) {
      for (kernel::FoldStep& step : fold->steps) {
        if (auto* lemma = std::get_if<NodeId>(&step.by)) visit(*lemma);
      }
    }
  }

  void renumber(kernel::Node& node) {
    renumber(node.heap);
    for_each_lemma(node.rule, [&](NodeId& lemma) { lemma = placed_.at(lemma); });
    if (auto* fold = std::get_if<rule::Fold>(&node.rule)) {
      for (kernel::FoldStep& step : fold->steps) {
        if (auto* by = std::get_if<kernel::FoldStep::ByRule>(&step.by)) renumber(by->predicate);
      }
    }
    if (auto* local = std::get_if<rule::Local>(&node.rule)) renumber(local->postcondition);
    if (auto* call = std::get_if<rule::Call>(&node.rule)) renumber(call->postcondition);
    if (auto* program = std::get_if<kernel::ProgramGoal>(&node.goal)) return renumber(program->postcondition);
    auto* conclusion = &std::get<kernel::ConclusionId>(node.goal);
    const auto [place, added] =
        conclusions_.try_emplace(*conclusion, id_at<kernel::ConclusionId>(proof_.conclusions.size()));
    if (added) {
      for (Heap& disjunct : proof_.conclusions.emplace_back(derivation_.conclusion(*conclusion)))
        renumber(disjunct);
    }
    *conclusion = place->second;
  }

  void renumber(kernel::PostconditionId& id) {
    if (id == kernel::kOwnPostcondition) return;
    const auto [place, added] =
        postconditions_.try_emplace(id, id_at<kernel::PostconditionId>(proof_.postconditions.size()));
    if (added) {
      for (kernel::Outlet& outlet : proof_.postconditions.emplace_back(derivation_.postcondition(id))) {
        for (Heap& disjunct : outlet.formula.value()) renumber(disjunct);
      }
    }
    id = place->second;
  }

  void renumber(Heap& heap) {
    for (Atom& atom : heap.atoms) {
      if (auto* predicate = std::get_if<PredId>(&atom.symbol)) renumber(*predicate);
    }
  }

  void renumber(PredId& id) {
    if (index(id) < vocabulary_.own_count()) return;
    const auto [place, added] = predicates_.try_emplace(id, id_at<PredId>(proof_.definitions.size()));
    if (added) {
      Formula rules = proof_.definitions.emplace_back(vocabulary_.named_beside(id, proof_.definitions)).rules;
      for (Heap& rule : rules) renumber(rule);
      proof_.definitions[index(place->second)].rules = std::move(rules);
    }
    id = place->second;
  }

  entail::Derivation& derivation_;
  const shape::Vocabulary& vocabulary_;
  const std::set<NodeId>& ranked_;
  Extent extent_;
  kernel::Proof proof_;
  Nodes sources_;
  std::map<kernel::PostconditionId, kernel::PostconditionId> postconditions_;
  std::unordered_map<NodeId, NodeId> placed_;
  std::map<kernel::ConclusionId, kernel::ConclusionId> conclusions_;
  std::map<PredId, PredId> predicates_;
  std::vector<NodeId> pending_;  // Placed, but not their premises.
  std::vector<NodeId> lemmas_;
};

}  // namespace

Extract extract(Workspace& workspace, const Nodes& roots, Extent extent) {
  return Extractor(workspace, extent).run(roots);
}

}  // namespace wp::search
