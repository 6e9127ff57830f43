#include "shape/profile.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "shape/addresses.hpp"
#include "support/tuning.hpp"

namespace wp::shape {
namespace {

std::set<PredId> callees_of(PredId caller, const Definitions& definitions, Budget& budget) {
  std::set<PredId> reached;
  for (std::vector<PredId> pending{caller}; !pending.empty();) {
    const PredId next = pending.back();
    pending.pop_back();
    budget.spend();
    for (const Heap& rule : definitions[index(next)].rules) {
      for (const Atom& atom : rule.atoms) {
        if (!atom.is_cell() && reached.insert(atom.predicate()).second) pending.push_back(atom.predicate());
      }
    }
  }
  return reached;
}

// Tries the known outcomes of a rule's calls in every combination.
class OutcomeFinder {
 public:
  OutcomeFinder(const Predicate& predicate, const Heap& rule, const std::deque<Profile>& profiles,
                Budget& budget)
      : predicate_(predicate), rule_(rule), profiles_(profiles), addresses_(rule.variables(), budget) {}

  std::vector<Outcome> run() && {
    const bool consistent =
        std::ranges::all_of(rule_.equalities,
                            [&](VarPair pair) { return addresses_.equate(pair.first, pair.second); }) &&
        std::ranges::all_of(rule_.disequalities,
                            [&](VarPair pair) { return addresses_.separate(pair.first, pair.second); });
    if (consistent && rule_.atoms.size() < tuning::shape::kMostCombinations) choose(0, false);
    return std::move(found_);
  }

 private:
  void choose(std::size_t position, bool has_cells) {
    if (++combinations_ > tuning::shape::kMostCombinations) return;
    if (position == rule_.atoms.size()) {
      record(has_cells);
      return;
    }
    const Atom& atom = rule_.atoms[position];
    if (atom.is_cell()) {
      if (addresses_.allocate(atom.address(), atom)) choose(position + 1, true);
      return;
    }
    for (const Outcome& outcome : profiles_[index(atom.predicate())].outcomes) {
      const Aliases::Mark mark = addresses_.mark();
      if (assume(atom, outcome)) choose(position + 1, has_cells || outcome.has_cells);
      addresses_.undo(mark);
    }
  }

  bool assume(const Atom& atom, const Outcome& outcome) {
    for (std::size_t i = 0; i < atom.args.size(); ++i) {
      const Var same = outcome.equal_to[i];
      if (!addresses_.equate(atom.args[i], same.is_nil() ? kNil : atom.args[same.index()])) return false;
      if (outcome.allocated.has(i) && !addresses_.allocate(atom.args[i], atom)) return false;
    }
    return true;
  }

  void record(bool has_cells) {
    Outcome& outcome = found_.emplace_back(Outcome{.has_cells = has_cells});
    for (std::size_t i = 0; i < predicate_.parameters.size(); ++i) {
      const Var parameter = predicate_.parameter(i);
      outcome.equal_to.push_back(parameter);
      if (!addresses_.knows(parameter)) continue;
      if (addresses_.is_allocated(parameter)) outcome.allocated.add(i);
      for (std::size_t j = i; j-- > 0;) {
        const Var other = predicate_.parameter(j);
        if (addresses_.knows(other) && addresses_.are_equal(parameter, other)) outcome.equal_to[i] = other;
      }
      if (addresses_.are_equal(parameter, kNil)) outcome.equal_to[i] = kNil;
    }
  }

  const Predicate& predicate_;
  const Heap& rule_;
  const std::deque<Profile>& profiles_;
  Addresses addresses_;
  std::vector<Outcome> found_;
  std::size_t combinations_ = 0;
};

bool add_outcomes(std::size_t at, std::deque<Profile>& profiles, const Predicate& predicate, Budget& budget) {
  std::vector<Outcome>& known = profiles[at].outcomes;
  const std::size_t before = known.size();
  for (const Heap& rule : profiles[at].rules) {
    budget.spend(1 + rule.atoms.size());
    for (Outcome& outcome : OutcomeFinder(predicate, rule, profiles, budget).run()) {
      if (known.size() < tuning::shape::kMostOutcomes && std::ranges::find(known, outcome) == known.end()) {
        known.push_back(std::move(outcome));
      }
    }
  }
  return known.size() > before;
}

// Where the parameter `start` of the family's first member stands in each member, if all hand it on.
std::map<PredId, std::size_t> follow_thread(const std::vector<PredId>& family, std::size_t start,
                                            const std::deque<Profile>& profiles,
                                            const Definitions& definitions) {
  std::map<PredId, std::size_t> places{{family.front(), start}};
  for (std::vector<PredId> pending{family.front()}; !pending.empty();) {
    const PredId member = pending.back();
    pending.pop_back();
    const Var parameter = definitions[index(member)].parameter(places[member]);
    const Profile& profile = profiles[index(member)];
    for (const Heap& rule : profile.rules) {
      for (const Atom& call : rule.atoms) {
        if (!profile.is_relative(call)) continue;
        const auto position =
            static_cast<std::size_t>(std::ranges::find(call.args, parameter) - call.args.begin());
        if (position == call.args.size()) return {};
        const auto [place, added] = places.try_emplace(call.predicate(), position);
        if (added) pending.push_back(call.predicate());
        if (call.args[place->second] != parameter) return {};
      }
    }
  }
  return places;
}

// Whether a rule with cells leaves the parameter for a recursive call to allocate.
bool is_handed_on(Var parameter, const Profile& profile, const std::deque<Profile>& profiles) {
  for (const Heap& rule : profile.rules) {
    const auto allocates = [&](const Atom& atom) { return atom.is_cell() && atom.address() == parameter; };
    if (std::ranges::none_of(rule.atoms, &Atom::is_cell) || std::ranges::any_of(rule.atoms, allocates))
      continue;
    for (const Atom& call : rule.atoms) {
      if (!profile.is_relative(call)) continue;
      for (std::size_t i = 0; i < call.args.size(); ++i) {
        if (call.args[i] == parameter && profiles[index(call.predicate())].may_allocate.has(i)) return true;
      }
    }
  }
  return false;
}

void summarise(Profile& profile) {
  profile.may_be_empty = !std::ranges::all_of(profile.outcomes, &Outcome::has_cells);
  for (std::size_t i = 0; i < profile.threads.size(); ++i) {
    const auto allocates = [&](const Outcome& outcome) { return outcome.allocated.has(i); };
    const auto spares = [&](const Outcome& outcome) { return outcome.has_cells && !allocates(outcome); };
    if (std::ranges::none_of(profile.outcomes, allocates)) continue;
    profile.may_allocate.add(i);
    if (std::ranges::none_of(profile.outcomes, spares)) profile.must_allocate.add(i);
  }
}

void find_families(std::size_t first, std::deque<Profile>& profiles, const Definitions& definitions,
                   Budget& budget) {
  std::map<PredId, std::set<PredId>> callees;
  for (std::size_t i = first; i < profiles.size(); ++i) {
    callees[id_at<PredId>(i)] = callees_of(id_at<PredId>(i), definitions, budget);
  }
  for (const auto& [caller, reached] : callees) {
    for (const PredId callee : reached) {
      if (index(callee) >= first && callees.at(callee).contains(caller))
        profiles[index(caller)].family.push_back(callee);
    }
  }
  for (std::size_t i = first; i < profiles.size(); ++i) {
    const std::vector<PredId>& family = profiles[i].family;
    if (family.empty() || index(family.front()) != i) continue;
    for (std::size_t start = 0; start < profiles[i].threads.size(); ++start) {
      for (const auto& [member, position] : follow_thread(family, start, profiles, definitions)) {
        profiles[index(member)].threads[position] = static_cast<int>(start);
      }
    }
  }
}

}  // namespace

Heap without_aliases(Heap rule) {
  for (std::size_t i = 0; i < rule.equalities.size(); ++i) {
    const Var low = std::min(rule.equalities[i].first, rule.equalities[i].second);
    const Var high = std::max(rule.equalities[i].first, rule.equalities[i].second);
    if (high.kind() == VarKind::bound) rule = rule.renamed([&](Var var) { return var == high ? low : var; });
  }
  std::erase_if(rule.equalities, [](const VarPair& pair) { return pair.first == pair.second; });
  return rule;
}

bool Profile::is_pure() const { return may_be_empty && std::ranges::none_of(outcomes, &Outcome::has_cells); }

bool Profile::is_relative(const Atom& atom) const {
  return !atom.is_cell() && std::ranges::binary_search(family, atom.predicate());
}

bool Profile::recurses(const Heap& rule) const {
  return std::ranges::any_of(rule.atoms, [&](const Atom& atom) { return is_relative(atom); });
}

void extend_profiles(std::deque<Profile>& profiles, const Definitions& definitions, Budget& budget) {
  const std::size_t first = profiles.size();
  for (std::size_t i = first; i < definitions.size(); ++i) {
    Profile& profile = profiles.emplace_back();
    for (const Heap& rule : definitions[i].rules) profile.rules.push_back(without_aliases(rule));
    profile.threads.assign(definitions[i].parameters.size(), Profile::kVaries);
  }
  find_families(first, profiles, definitions, budget);
  for (bool grew = true; grew;) {
    grew = false;
    for (std::size_t i = first; i < profiles.size(); ++i)
      grew = add_outcomes(i, profiles, definitions[i], budget) || grew;
  }
  for (std::size_t i = first; i < profiles.size(); ++i) summarise(profiles[i]);
  for (std::size_t i = first; i < profiles.size(); ++i) {
    Profile& profile = profiles[i];
    for (std::size_t k = 0; k < profile.threads.size(); ++k) {
      if (!profile.may_allocate.has(k)) continue;
      if (!is_handed_on(definitions[i].parameter(k), profile, profiles)) {
        profile.near.add(k);
      } else if (profile.threads[k] != Profile::kVaries) {
        profile.far.add(k);
      }
    }
  }
}

}  // namespace wp::shape
