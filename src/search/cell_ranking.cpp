// A few atoms are chosen at one companion, and pulled back along the routes until nothing else flows into
// them. Constants then serve as credit: a count may rise along one route if it has fallen before.
#include "search/cell_ranking.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "kernel/slopes.hpp"
#include "support/tuning.hpp"

namespace wp::search {
namespace {

using kernel::AtomIndex;
using kernel::Weights;
using Choice = std::vector<Weights>;  // For each companion.

std::optional<AtomIndex> ancestor(const kernel::Route& route, AtomIndex atom) {
  const std::optional<kernel::Ancestor> found = ancestor_of(route, atom);
  return found ? std::optional(found->atom) : std::nullopt;
}

class CellRanker {
 public:
  CellRanker(const kernel::Proof& proof, const Component& component, Budget& budget)
      : proof_(proof), component_(component), budget_(budget), edges_into_(component.companions.size()) {
    for (const Component::Edge& edge : component.edges) edges_into_[edge.target].push_back(&edge);
    for (const kernel::NodeId node : component.companions)
      nothing_.emplace_back(proof.at(node).heap.atoms.size());
  }

  std::optional<Ranking> run() && {
    const std::vector<std::pair<std::uint32_t, AtomIndex>> opened = opened_atoms();
    for (std::size_t i = 0; i < opened.size(); ++i) {
      if (i == tuning::ranking::kCandidatesToCompare) consider(everything());
      if (is_settled()) break;
      if (!is_tried_[opened[i]]) consider(seeded(opened[i].first, {opened[i].second}));
    }
    if (!is_settled()) consider(everything());
    const Weights first = everything().front();
    for (AtomIndex i = 0; i < first.size() && first.size() <= tuning::ranking::kMostAtomsForPairs && !best_;
         ++i) {
      for (AtomIndex j = i; j < first.size() && first[i] > 0 && !best_; ++j) {
        if (first[j] > 0) consider(with_descendants(pulled_back(seeded(0, {i, j}))));
      }
    }
    return std::move(best_);
  }

  std::optional<Ranking> run_from(const std::vector<CompanionAtom>& atoms) && {
    Choice choice = nothing_;
    for (const auto& [companion, atom] : atoms) choice[companion][atom] = 1;
    consider(std::move(choice));
    return std::move(best_);
  }

 private:
  bool is_settled() const {
    return best_ && (best_->rest.empty() || tried_.size() > tuning::ranking::kCandidatesToCompare);
  }
  const std::vector<Atom>& atoms_at(std::size_t companion) const {
    return proof_.at(component_.companions[companion]).heap.atoms;
  }

  // Only an atom that some route takes apart can lose a cell.
  std::vector<std::pair<std::uint32_t, AtomIndex>> opened_atoms() const {
    std::set<std::pair<std::uint32_t, AtomIndex>> opened;
    for (const Component::Edge& edge : component_.edges) {
      kernel::Route prefix{edge.route->source};
      for (std::size_t k = 0; k < edge.route->steps.size(); ++k) {
        const kernel::Rule& rule = proof_.at(edge.route->node_before(k)).rule;
        std::optional<AtomIndex> atom;
        if (const auto* unfold = std::get_if<kernel::rule::Unfold>(&rule))
          atom = ancestor(prefix, unfold->atom);
        if (const auto* cut = std::get_if<kernel::rule::Cut>(&rule); cut != nullptr && !cut->consumed.empty())
          atom = ancestor(prefix, cut->consumed[0]);
        if (atom) opened.emplace(edge.source, *atom);
        prefix.steps.push_back(edge.route->steps[k]);
      }
    }
    return {opened.begin(), opened.end()};
  }

  Choice seeded(std::uint32_t companion, std::initializer_list<AtomIndex> atoms) const {
    Choice choice = nothing_;
    for (const AtomIndex atom : atoms) choice[companion][atom] = 1;
    return choice;
  }

  Choice everything() const {
    Choice choice = nothing_;
    for (std::size_t i = 0; i < choice.size(); ++i) {
      for (std::size_t k = 0; k < choice[i].size(); ++k) choice[i][k] = atoms_at(i)[k].is_cell() ? 0 : 1;
    }
    return choice;
  }

  void pay_for(const Component::Edge& edge) const { budget_.spend(1 + edge.route->steps.size() / 2); }

  Choice pulled_back(Choice choice) const {
    std::set<std::uint32_t> pending;
    for (std::uint32_t i = 0; i < choice.size(); ++i) {
      if (choice[i] != nothing_[i]) pending.insert(i);
    }
    while (!pending.empty()) {
      const std::uint32_t target = pending.extract(std::prev(pending.end())).value();
      for (const Component::Edge* edge : edges_into_[target]) {
        pay_for(*edge);
        const Weights needed = needed_weights(proof_, *edge->route, choice[target]);
        for (std::size_t k = 0; k < needed.size(); ++k) {
          if (needed[k] <= choice[edge->source][k]) continue;
          choice[edge->source][k] = needed[k];
          pending.insert(edge->source);
        }
      }
    }
    return choice;
  }

  // Adds the atoms that are made of chosen ones alone, since their cells may come back.
  Choice with_descendants(Choice choice) const {
    const Choice all = everything();
    for (const Component::Edge& edge : component_.edges) {
      for (AtomIndex k = 0; k < all[edge.target].size(); ++k) {
        if (choice[edge.target][k] == all[edge.target][k]) continue;
        Weights alone = nothing_[edge.target];
        alone[k] = 1;
        pay_for(edge);
        const Weights needed = needed_weights(proof_, *edge.route, alone);
        if (needed != nothing_[edge.source] &&
            std::ranges::equal(needed, choice[edge.source], std::less_equal<>()))
          choice[edge.target][k] = 1;
      }
    }
    return choice;
  }

  // The least constants with which no route makes the count grow, unless some cycle does.
  std::optional<std::vector<std::int64_t>> credits(const std::vector<std::int64_t>& growths) const {
    std::vector<std::int64_t> credit(nothing_.size());
    std::vector<std::size_t> length(credit.size());
    std::set<std::uint32_t> pending;
    for (std::uint32_t i = 0; i < credit.size(); ++i) pending.insert(i);
    while (!pending.empty()) {
      const std::uint32_t target = pending.extract(std::prev(pending.end())).value();
      budget_.spend();
      for (const Component::Edge* edge : edges_into_[target]) {
        const std::int64_t needed =
            credit[target] + growths[static_cast<std::size_t>(edge - component_.edges.data())];
        if (needed <= credit[edge->source]) continue;
        credit[edge->source] = needed;
        length[edge->source] = length[target] + 1;
        if (length[edge->source] >= credit.size()) return std::nullopt;
        pending.insert(edge->source);
      }
    }
    return credit;
  }

  void consider(Choice choice) {
    choice = pulled_back(std::move(choice));
    note_single_atoms(choice);
    if (!tried_.insert(choice).second) return;
    std::vector<std::int64_t> growths;
    for (const Component::Edge& edge : component_.edges) {
      pay_for(edge);
      const std::optional<std::int64_t> growth =
          count_growth(proof_, *edge.route, choice[edge.source], choice[edge.target]);
      if (!growth) return;
      growths.push_back(*growth);
    }
    const std::optional<std::vector<std::int64_t>> credit = credits(growths);
    if (!credit) return;
    std::vector<bool> descends;
    for (std::size_t i = 0; i < growths.size(); ++i) {
      descends.push_back((*credit)[component_.edges[i].target] + growths[i] <
                         (*credit)[component_.edges[i].source]);
    }
    std::vector<Component> rest = component_.without(descends);
    if (edge_count(rest) >= (best_ ? edge_count(best_->rest) : component_.edges.size())) return;
    best_ = {measures_of(choice, *credit, growths), std::move(rest)};
  }

  // Choosing the one atom that is chosen at a companion could only lead to a part of this choice.
  void note_single_atoms(const Choice& choice) {
    if (!is_single(choice)) return;
    for (std::uint32_t i = 0; i < choice.size(); ++i) is_tried_[{i, single_atom(choice[i])}] = true;
  }

  static bool is_single(const Choice& choice) {
    return std::ranges::all_of(choice,
                               [](const Weights& weights) { return std::ranges::count(weights, 1) == 1; });
  }
  static AtomIndex single_atom(const Weights& weights) {
    return static_cast<AtomIndex>(std::ranges::find(weights, 1) - weights.begin());
  }

  // A height says the same more plainly, where one atom is only ever unfolded.
  std::vector<kernel::Measure> measures_of(const Choice& choice, const std::vector<std::int64_t>& credit,
                                           const std::vector<std::int64_t>& growths) const {
    const bool is_height =
        is_single(choice) && std::ranges::all_of(growths, [](std::int64_t growth) { return growth <= 0; }) &&
        std::ranges::all_of(component_.edges, [&](const Component::Edge& edge) {
          return ancestor(*edge.route, single_atom(choice[edge.target])) == single_atom(choice[edge.source]);
        });
    std::vector<kernel::Measure> measures;
    for (std::size_t i = 0; i < choice.size(); ++i) {
      kernel::measure::Cells cells{{}, static_cast<std::int32_t>(credit[i])};
      for (AtomIndex k = 0; k < choice[i].size(); ++k)
        cells.atoms.insert(cells.atoms.end(), static_cast<std::size_t>(choice[i][k]), k);
      kernel::Measure& measure = measures.emplace_back();
      if (is_height) {
        measure = kernel::measure::Height{cells.atoms.front()};
      } else {
        measure = std::move(cells);
      }
    }
    return measures;
  }

  const kernel::Proof& proof_;
  const Component& component_;
  Budget& budget_;
  std::vector<std::vector<const Component::Edge*>> edges_into_;
  Choice nothing_;
  std::set<Choice> tried_;
  std::map<std::pair<std::uint32_t, AtomIndex>, bool> is_tried_;
  std::optional<Ranking> best_;
};

}  // namespace

std::optional<Ranking> rank_by_cells(const kernel::Proof& proof, const Component& component, Budget& budget) {
  return CellRanker(proof, component, budget).run();
}

std::optional<Ranking> rank_by_cells_of(const std::vector<CompanionAtom>& atoms, const kernel::Proof& proof,
                                        const Component& component, Budget& budget) {
  return CellRanker(proof, component, budget).run_from(atoms);
}

}  // namespace wp::search
