#include "learn/learner.hpp"

#include <algorithm>
#include <set>

#include "learn/rules.hpp"
#include "support/tuning.hpp"

namespace wp::learn {
namespace {

// Each variable's cell, and the tops without a name, start a structure of their own at each slot.
std::vector<Occurrences> starts_in(std::span<const Forest> forests) {
  std::map<std::tuple<Var, RecordId, std::uint32_t>, Occurrences> starts;
  for (const Forest& forest : forests) {
    std::vector<std::pair<Var, std::uint32_t>> roots = forest.sample->roots;
    for (std::uint32_t i = 0; i < forest.owners.size(); ++i) {
      if (forest.owners[i] == Place() && !forest.cell(i).is_named) roots.emplace_back(kNil, i);
    }
    for (const auto& [var, cell] : roots) {
      for (std::uint32_t slot = 0; slot < forest.cell(cell).slots.size(); ++slot)
        starts[{var, forest.cell(cell).record, slot}].push_back({&forest, {cell, slot}});
    }
  }
  std::vector<Occurrences> all;
  for (auto& entry : starts) all.push_back(std::move(entry.second));
  std::ranges::stable_sort(all, std::greater<>(), [](const Occurrences& start) {
    return std::ranges::count_if(start, [](const Occurrence& at) { return at.forest->has_child(at.place); });
  });
  return all;
}

}  // namespace

// Assumes that the pairs met so far are alike, as a bisimulation does.
bool Learner::are_alike(PredId one, PredId other, const std::vector<Predicate>& drafts) const {
  const auto bare = [&](PredId id, std::vector<PredId>& calls) {
    const std::size_t position = index(id) - first_;
    Formula rules =
        (position < predicates_.size() ? predicates_[position] : drafts[position - predicates_.size()]).rules;
    for (Heap& rule : rules) {
      for (Atom& atom : rule.atoms) {
        if (!atom.is_cell()) calls.push_back(std::get<PredId>(std::exchange(atom.symbol, PredId{})));
      }
    }
    return rules;
  };
  std::set<std::pair<PredId, PredId>> met;
  for (std::vector<PredId> left{one}, right{other}; !left.empty();) {
    const std::pair pair(left.back(), right.back());
    left.pop_back();
    right.pop_back();
    budget_.spend();
    if (met.insert(pair).second && bare(pair.first, left) != bare(pair.second, right)) return false;
  }
  return true;
}

// Keeps the recursive states and what they call, unless they are known already.
std::vector<PredId> Learner::adopt(const std::vector<State>& states) {
  const std::size_t base = first_ + predicates_.size();
  std::vector<Predicate> drafts = predicates_of(states, base, program_, tests_, budget_);
  std::vector<PredId> ids(states.size());
  std::vector<std::size_t> fresh;
  std::vector<PredId> recursive;
  for (std::size_t i = 0; i < states.size(); ++i) {
    bool is_needed = false;
    for (std::size_t k = 0; k < states.size(); ++k)
      is_needed = is_needed || (leads_to(states, k, k) && leads_to(states, k, i));
    if (!is_needed) continue;
    const auto draft = id_at<PredId>(base + i);
    std::size_t twin = first_;
    while (twin < base + fresh.size() &&
           !are_alike(id_at<PredId>(twin < base ? twin : base + fresh[twin - base]), draft, drafts))
      ++twin;
    if (twin == base + fresh.size()) fresh.push_back(i);
    ids[i] = id_at<PredId>(twin);
    if (leads_to(states, i, i)) recursive.push_back(ids[i]);
  }
  for (const std::size_t i : fresh) {
    for (Heap& rule : predicates_.emplace_back(std::move(drafts[i])).rules) {
      for (Atom& atom : rule.atoms) {
        if (!atom.is_cell()) atom.symbol = ids[index(atom.predicate()) - base];
      }
    }
  }
  return recursive;
}

std::vector<PredId> Learner::learn(std::span<const Forest> forests, Sight sight) {
  std::vector<PredId> found;
  for (const Occurrences& start : starts_in(forests)) {
    if (found.size() >= tuning::learn::kMostAtOnePoint ||
        predicates_.size() >= tuning::learn::kMostPredicates)
      break;
    for (const PredId id : adopt(automaton_of(start, sight, budget_))) {
      if (std::ranges::count(found, id) == 0) found.push_back(id);
    }
  }
  return found;
}

}  // namespace wp::learn
