#include "search/extraction.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace wp::search {
namespace {

using kernel::NodeId;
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
  explicit Extractor(entail::Derivation& derivation) : derivation_(derivation) {
    const Definitions& definitions = derivation.vocabulary().definitions();
    proof_.definitions.assign(
        definitions.begin(),
        definitions.begin() + static_cast<std::ptrdiff_t>(derivation.vocabulary().own_count()));
    proof_.postconditions = {kernel::own_postcondition(derivation.task())};
  }

  Extract run(NodeId root, NodeId marked) && {
    pending_.push_back(place(root));
    for (std::size_t lemma = 0; !pending_.empty();) {
      const NodeId next = pending_.back();
      pending_.pop_back();
      complete(next);
      for (; pending_.empty() && lemma < lemmas_.size(); ++lemma) {
        if (!placed_.contains(lemmas_[lemma])) pending_.push_back(place(lemmas_[lemma]));
      }
    }
    for (kernel::Node& node : proof_.nodes) renumber(node);
    const auto place = placed_.find(marked);
    return {std::move(proof_), place == placed_.end() ? NodeId{} : place->second};
  }

 private:
  // A first link that renames nothing needs no node: the state itself stands there.
  NodeId place(NodeId old) {
    const auto id = id_at<NodeId>(proof_.nodes.size());
    for (;;) {
      placed_.emplace(old, id);
      const kernel::Node& node = derivation_.node(old);
      const auto* link = std::get_if<rule::Backlink>(&node.rule);
      const auto is_idle = [](const VarPair& entry) { return entry.first == entry.second; };
      if (link == nullptr || placed_.contains(node.premises[0]) ||
          !std::ranges::all_of(link->substitution.entries(), is_idle))
        break;
      old = node.premises[0];
    }
    proof_.nodes.push_back(derivation_.node(old));
    return id;
  }

  void complete(NodeId id) {
    std::vector<NodeId> premises = proof_.at(id).premises;
    kernel::Rule& rule = proof_.nodes[index(id)].rule;
    if (auto* link = std::get_if<rule::Backlink>(&rule)) {
      drop_idle_entries(link->substitution);
      if (const auto target = placed_.find(premises[0]); target != placed_.end()) {
        proof_.nodes[index(id)].premises[0] = target->second;
        return;
      }
      rule = rule::Subst{Substitution(link->substitution)};
    }
    for_each_lemma(rule, [&](NodeId& lemma) { lemmas_.push_back(lemma); });
    for (NodeId& premise : premises) premise = place(premise);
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
    auto* conclusion = std::get_if<kernel::ConclusionId>(&node.goal);
    if (conclusion == nullptr) return;
    const auto [place, added] =
        conclusions_.try_emplace(*conclusion, id_at<kernel::ConclusionId>(proof_.conclusions.size()));
    if (added) {
      for (Heap& disjunct : proof_.conclusions.emplace_back(derivation_.conclusion(*conclusion)))
        renumber(disjunct);
    }
    *conclusion = place->second;
  }

  void renumber(Heap& heap) {
    for (Atom& atom : heap.atoms) {
      if (auto* predicate = std::get_if<PredId>(&atom.symbol)) renumber(*predicate);
    }
  }

  void renumber(PredId& id) {
    if (index(id) < derivation_.vocabulary().own_count()) return;
    const auto [place, added] = predicates_.try_emplace(id, id_at<PredId>(proof_.definitions.size()));
    if (added) {
      Formula rules =
          proof_.definitions.emplace_back(derivation_.vocabulary().named_beside(id, proof_.definitions))
              .rules;
      for (Heap& rule : rules) renumber(rule);
      proof_.definitions[index(place->second)].rules = std::move(rules);
    }
    id = place->second;
  }

  entail::Derivation& derivation_;
  kernel::Proof proof_;
  std::unordered_map<NodeId, NodeId> placed_;
  std::map<kernel::ConclusionId, kernel::ConclusionId> conclusions_;
  std::map<PredId, PredId> predicates_;
  std::vector<NodeId> pending_;  // Placed, but not their premises.
  std::vector<NodeId> lemmas_;
};

}  // namespace

Extract extract(entail::Derivation& derivation, NodeId root, NodeId marked) {
  return Extractor(derivation).run(root, marked);
}

}  // namespace wp::search
