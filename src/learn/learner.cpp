#include "learn/learner.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "learn/rules.hpp"
#include "support/tuning.hpp"

namespace wp::learn {
namespace {

// Each cell with the same names, and the tops without a name, start a structure of their own at each slot.
std::vector<Occurrences> starts_in(std::span<const Forest> forests) {
  std::map<std::tuple<std::vector<Var>, RecordId, std::uint32_t>, Occurrences> starts;
  for (const Forest& forest : forests) {
    std::map<std::uint32_t, std::vector<Var>> names;
    for (const auto& [var, cell] : forest.sample->roots) names[cell].push_back(var);
    for (std::uint32_t i = 0; i < forest.owners.size(); ++i) {
      if (forest.owners[i] == Place()) names.try_emplace(i);
    }
    for (const auto& [cell, vars] : names) {
      for (std::uint32_t slot = 0; slot < forest.cell(cell).slots.size(); ++slot)
        starts[{vars, forest.cell(cell).record, slot}].push_back({&forest, {cell, slot}});
    }
  }
  std::vector<Occurrences> all;
  for (auto& entry : starts) all.push_back(std::move(entry.second));
  std::ranges::stable_sort(all, std::greater<>(), [](const Occurrences& start) {
    return std::ranges::count_if(start, [](const Occurrence& at) { return at.forest->has_child(at.place); });
  });
  return all;
}

// For each way in which some cells pass the tests, the states with only such cells.
std::vector<std::vector<State>> uniform_variants(const std::vector<State>& states,
                                                 std::span<const Forest> forests) {
  std::set<Look> looks;
  for (const Forest& forest : forests) {
    for (std::uint32_t cell = 0; cell < forest.owners.size(); ++cell) {
      Look look = look_of(forest, cell, Sight::patterns);
      std::ranges::replace(look.slots, Look::kItself, Look::kPointer);
      if (std::ranges::any_of(look.slots,
                              [](std::uint32_t slot) { return slot != 0 && slot != Look::kPointer; }))
        looks.insert(std::move(look));
    }
  }
  std::vector<std::vector<State>> variants;
  for (const Look& wanted : looks | std::views::take(tuning::learn::kMostTests)) {
    for (State& state : variants.emplace_back(states)) {
      for (auto& [old, production] : std::exchange(state.productions, {})) {
        Look look = old;
        for (std::size_t at = 0;
             look.record == wanted.record && at < std::min(look.slots.size(), wanted.slots.size()); ++at)
          look.slots[at] = look.slots[at] == 0 ? wanted.slots[at] : look.slots[at];
        state.productions.emplace(std::move(look), std::move(production));
      }
    }
  }
  return variants;
}

// Drafts are numbered from `base` on.
std::set<std::size_t> called_from(std::size_t start, const std::vector<Predicate>& drafts, std::size_t base) {
  std::set<std::size_t> called;
  for (std::vector<std::size_t> pending{start}; !pending.empty();) {
    const Formula& rules = drafts[pending.back()].rules;
    pending.pop_back();
    for (const Heap& rule : rules) {
      for (const Atom& atom : rule.atoms) {
        if (!atom.is_cell() && called.insert(index(atom.predicate()) - base).second)
          pending.push_back(index(atom.predicate()) - base);
      }
    }
  }
  return called;
}

std::set<std::size_t> recursive_and_called(const std::vector<Predicate>& drafts, std::size_t base) {
  std::set<std::size_t> needed;
  for (const std::size_t i : called_from(0, drafts, base)) {
    if (std::set<std::size_t> called = called_from(i, drafts, base); called.contains(i)) needed.merge(called);
  }
  return needed;
}

// The cell comes first, and numbers the bound variables. What the cell implies is left out.
Heap in_standard_form(Heap rule) {
  std::ranges::stable_partition(rule.atoms, &Atom::is_cell);
  Substitution numbers;
  for (const Atom& atom : rule.atoms) {
    if (atom.is_cell()) std::erase(rule.disequalities, VarPair(kNil, atom.address()));
    if (atom.is_cell()) std::erase(rule.disequalities, VarPair(atom.address(), kNil));
    for (const Var var : atom.args) {
      if (var.kind() == VarKind::bound && numbers.find(var) == nullptr)
        numbers.set(var,
                    Var(VarKind::bound, static_cast<std::uint32_t>(numbers.entries().size()), var.sort()));
    }
  }
  rule = rule.renamed(std::cref(numbers));
  std::ranges::stable_sort(rule.atoms, {}, [](const Atom& atom) {
    return std::pair(!atom.is_cell(), atom.args.empty() ? kNil : atom.args.front());
  });
  for (auto& [left, right] : rule.equalities) {
    if (right < left) std::swap(left, right);
  }
  return rule;
}

}  // namespace

std::vector<PredId> all_of(const Definitions& definitions) {
  std::vector<PredId> ids;
  while (ids.size() < definitions.size()) ids.push_back(id_at<PredId>(ids.size()));
  return ids;
}

const Predicate& Learner::predicate(PredId id, const std::vector<Predicate>& drafts) const {
  if (index(id) < first_) return given_[index(id)];
  const std::size_t position = index(id) - first_;
  return position < predicates_.size() ? predicates_[position] : drafts[position - predicates_.size()];
}

// Assumes that the pairs met so far are alike, as a bisimulation does.
bool Learner::are_alike(PredId one, PredId other, const std::vector<Predicate>& drafts) const {
  const auto bare = [&](PredId id, std::vector<PredId>& calls) {
    Formula rules = predicate(id, drafts).rules;
    std::ranges::stable_sort(rules, {}, [](const Heap& rule) { return rule.atoms.size(); });
    for (Heap& rule : rules) {
      rule = in_standard_form(std::move(rule));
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
    if (!met.insert(pair).second) continue;
    if (!std::ranges::equal(predicate(pair.first, drafts).parameters,
                            predicate(pair.second, drafts).parameters, {}, &Parameter::sort,
                            &Parameter::sort) ||
        bare(pair.first, left) != bare(pair.second, right))
      return false;
  }
  return true;
}

// Keeps the recursive states and what they call, unless they are known already.
std::vector<PredId> Learner::adopt(const std::vector<State>& states) {
  if (states.empty()) return {};
  const std::size_t base = first_ + predicates_.size();
  std::vector<Predicate> drafts = predicates_of(states, base, program_, tests_, budget_);
  std::vector<PredId> ids(states.size());
  std::vector<std::size_t> fresh;
  std::vector<PredId> recursive;
  std::vector<PredId> known = reusable_;
  for (std::size_t i = first_; i < base; ++i) known.push_back(id_at<PredId>(i));
  for (const std::size_t i : recursive_and_called(drafts, base)) {
    const auto draft = id_at<PredId>(base + i);
    const auto twin = std::ranges::find_if(known, [&](PredId id) { return are_alike(id, draft, drafts); });
    if (twin != known.end()) {
      ids[i] = index(*twin) < base ? *twin : ids[index(*twin) - base];
    } else {
      ids[i] = id_at<PredId>(base + fresh.size());
      fresh.push_back(i);
      known.push_back(draft);
    }
    if (called_from(i, drafts, base).contains(i)) recursive.push_back(ids[i]);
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
    const std::vector<State> states = automaton_of(start, sight, budget_);
    for (const std::vector<State>& variant :
         sight == Sight::runs ? uniform_variants(states, forests) : std::vector(1, states)) {
      for (const PredId id : adopt(variant)) {
        if (std::ranges::count(found, id) == 0) found.push_back(id);
      }
    }
  }
  return found;
}

}  // namespace wp::learn
