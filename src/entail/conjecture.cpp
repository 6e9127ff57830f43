#include "entail/conjecture.hpp"

#include <algorithm>
#include <set>

#include "entail/match.hpp"
#include "entail/relations.hpp"
#include "entail/simplify.hpp"
#include "kernel/knowledge.hpp"
#include "linear/system.hpp"
#include "support/tuning.hpp"

namespace wp::entail {
namespace {

using shape::Claim;
using shape::Profile;

Clause as_conjecture(Claim claim, Losses losses = {}) {
  Clause clause = lemma_clause(claim.premise, claim.conclusion, 0);
  clause.status = Clause::Status::conjectured;
  clause.claim = std::move(claim);
  clause.losses = losses;
  return clause;
}

// The pivot, unfolded for two steps and then closed off. Calls outside its family stay as they are.
std::optional<Heap> example_of(const Atom& pivot, Theory& theory) {
  const Profile& family = theory.profile(pivot.predicate());
  Heap example{.atoms = {pivot}};
  std::size_t at = 0;
  for (int step = 0; step < tuning::entail::kMostExampleUnfoldings; ++step) {
    const Atom atom = example.atoms[at];
    const Formula& rules = theory.profile(atom.predicate()).rules;
    if (rules.empty()) return std::nullopt;
    const auto merit = [&](const Heap& rule) {
      const auto calls =
          std::ranges::count_if(rule.atoms, [&](const Atom& call) { return family.is_relative(call); });
      return step < tuning::entail::kExampleSteps
                 ? std::pair(std::min<std::ptrdiff_t>(calls, 1), rule.atoms.size())
                 : std::pair(-calls, rule.atoms.size());
    };
    const Heap body = instantiate(*std::ranges::max_element(rules, {}, merit), atom.args,
                                  example.next_index(VarKind::logical));
    example.atoms.erase(example.atoms.begin() + static_cast<std::ptrdiff_t>(at));
    example.conjoin(body);
    const auto next =
        std::ranges::find_if(example.atoms, [&](const Atom& call) { return family.is_relative(call); });
    at = static_cast<std::size_t>(next - example.atoms.begin());
    if (at < example.atoms.size()) continue;
    if (kernel::Knowledge(example).contradictory()) return std::nullopt;
    return simplified(std::move(example), free_variables({Heap{.atoms = {pivot}}}));
  }
  return std::nullopt;
}

// Reads a lemma off a match of the goal with the example, if that speaks only of the pivot's arguments.
class Generaliser {
 public:
  Generaliser(const Atom& pivot, const Heap& example, const shape::Vocabulary& vocabulary,
              bool frees_integers)
      : pivot_(pivot), known_(example), vocabulary_(vocabulary), frees_integers_(frees_integers) {}

  std::optional<Claim> claim_of(const Match& match) {
    unknowns_.clear();
    Claim claim{{.atoms = {pivot_}}, {Heap{.atoms = {match.instance.atoms[0]}}}};
    Atom& head = claim.conclusion[0].atoms[0];
    if (!generalise(head)) return std::nullopt;
    if (match.hole) {
      claim.premise.atoms.push_back(*match.hole);
      if (!is_useful(*match.hole) || !generalise(claim.premise.atoms[1])) return std::nullopt;
    } else if (head == pivot_) {
      return std::nullopt;
    }
    const auto assume_outside = [&](Var var) {
      if (is_logical(var) || var.is_nil() || known_.cell_at(var)) return;
      var = as_parameter(var);
      if (!vocabulary_.may_allocate(head, var)) claim.premise.outside.push_back(var);
    };
    for (const Doubt& doubt : match.doubts) {
      if (const auto* outside = std::get_if<doubt::Outside>(&doubt)) assume_outside(outside->var);
      if (const auto* distinct = std::get_if<doubt::Distinct>(&doubt)) {
        assume_outside(distinct->left);
        assume_outside(distinct->right);
      }
    }
    claim.premise = simplified(std::move(claim.premise), {});
    return claim;
  }

 private:
  Var as_parameter(Var var) {
    if (!is_bound(var)) return var;
    const auto position = static_cast<std::size_t>(std::ranges::find(unknowns_, var) - unknowns_.begin());
    if (position == unknowns_.size()) unknowns_.push_back(var);
    return {VarKind::parameter, static_cast<std::uint32_t>(pivot_.args.size() + position), var.sort()};
  }

  bool generalise(Atom& atom) {
    for (Var& arg : atom.args) {
      if (frees_integers_ && arg.is_number())
        arg = Var(VarKind::bound, Var::kIndexLimit - 1 - static_cast<std::uint32_t>(unknowns_.size()),
                  Sort::integer);
      arg = as_parameter(arg);
    }
    return std::ranges::none_of(atom.args, is_logical);
  }

  // A hole must go on from the pivot, at a place that could hold a cell.
  bool is_useful(const Atom& hole) const {
    for (std::size_t i = 0; i < hole.args.size(); ++i) {
      const bool is_taken = hole.args[i].is_nil() || known_.cell_at(hole.args[i]);
      if (is_taken && vocabulary_.profile(hole.predicate()).near.has(i)) return false;
    }
    return std::ranges::any_of(hole.args, [&](Var var) {
      return var.kind() == VarKind::parameter && !(frees_integers_ && var.is_number());
    });
  }

  const Atom& pivot_;
  kernel::Knowledge known_;
  const shape::Vocabulary& vocabulary_;
  bool frees_integers_;  // Each integer argument becomes a parameter of its own.
  std::vector<Var> unknowns_;
};

std::vector<Clause> by_example(const Atom& pivot, PredId goal, Lemmas& lemmas, bool frees_integers = false) {
  const shape::Vocabulary& vocabulary = lemmas.theory().vocabulary();
  const std::optional<Heap> example = example_of(pivot, lemmas.theory());
  if (!example) return {};
  Generaliser generaliser(pivot, *example, vocabulary, frees_integers);
  std::vector<Clause> closed;
  std::vector<Clause> open;
  const auto collect = [&](const Match& match) {
    std::optional<Claim> claim = generaliser.claim_of(match);
    std::vector<Clause>& found = match.hole ? open : closed;
    if (claim && found.size() < tuning::entail::kMostConjectures &&
        std::ranges::none_of(found, [&](const Clause& known) {
          return known.claim.premise.atoms == claim->premise.atoms &&
                 known.claim.conclusion == claim->conclusion;
        })) {
      found.push_back(as_conjecture(std::move(*claim), match.losses));
    }
    return 0;
  };
  const Clause pattern = pattern_of({.atoms = {vocabulary.generic_atom(goal)}}, [](Var) { return true; });
  find_match(pattern, *example, {.mode = Request::Mode::open, .score = collect}, lemmas);
  for (Clause& clause : open) {
    clause.wants_filled_hole = pivot.predicate() == goal && clause.body.atoms[1].calls(goal);
    closed.push_back(std::move(clause));
  }
  // With the hole first, a match takes as much as it can.
  std::ranges::stable_partition(closed, [](const Clause& clause) { return clause.body.atoms.size() > 1; });
  return closed;
}

// P * P |- P where P has integers. The base rule says which parameter a varying one ends at: the second
// P starts there. One that ends at zero is a length, and lengths add up.
std::optional<Claim> concatenation(PredId id, const shape::Vocabulary& vocabulary) {
  const Profile& profile = vocabulary.profile(id);
  const auto base = std::ranges::find_if(profile.rules, [](const Heap& rule) { return rule.atoms.empty(); });
  if (profile.family.size() != 1 || base == profile.rules.end()) return std::nullopt;
  const Atom first = vocabulary.generic_atom(id);
  Atom second = first;
  Atom whole = first;
  Heap premise;
  auto fresh = static_cast<std::uint32_t>(first.args.size());
  std::vector<std::vector<Var>> links;
  for (const auto& [left, right] : base->equalities) links.push_back({left, right});
  for (const Fact& fact : base->facts) fact.collect_variables(links.emplace_back());
  for (std::vector<Var>& link : links) {
    if (!std::ranges::all_of(link, [](Var var) { return var.kind() == VarKind::parameter; }))
      return std::nullopt;
    std::ranges::stable_sort(link, {}, [&](Var var) { return profile.threads[var.index()]; });
    if (link.empty() || profile.threads[link[0].index()] != Profile::kVaries) continue;
    const std::size_t moving = link[0].index();
    const Var next(VarKind::parameter, fresh++, link[0].sort());
    if (link.size() == 1 && next.is_sequence()) {
      second.args[moving] = next;
      whole.args[moving] = Var(VarKind::parameter, fresh++, Sort::sequence);
      premise.facts.push_back({Expr::variable(whole.args[moving]), Relation::equal,
                               concatenated(Expr::variable(link[0]), Expr::variable(next))});
      continue;
    }
    if (link.size() == 1) {
      second.args[moving] = next;
      whole.args[moving] = Var(VarKind::parameter, fresh++, Sort::integer);
      premise.facts.push_back({Expr::variable(whole.args[moving]), Relation::equal,
                               Expr::variable(link[0]) + Expr::variable(next)});
      premise.facts.push_back({Expr::variable(next), Relation::greater_equal, Expr()});
      continue;
    }
    second.args[moving] = link[1];
    second.args[link[1].index()] = whole.args[link[1].index()] = next;
    const auto guards = [&](const Heap& rule) {
      return std::ranges::any_of(
          rule.disequalities, [&](VarPair pair) { return pair.first == link[1] || pair.second == link[1]; });
    };
    if (std::ranges::any_of(profile.rules, guards)) premise.outside.push_back(next);
  }
  premise.atoms = {first, second};
  return Claim{std::move(premise), {Heap{.atoms = {whole}}}};
}

// 1 if the rules only ever bound the parameter from below, so that raising it keeps the predicate true; -1 if
// only from above; otherwise 0.
int slack_of(Var parameter, const Profile& profile) {
  std::set<int> signs;
  for (const Heap& rule : profile.rules) {
    for (const Atom& atom : rule.atoms) {
      if (atom.is_cell() && std::ranges::count(atom.args, parameter) > 0) return 0;
    }
    for (const Fact& fact : rule.facts) {
      const std::optional<linear::Constraint> constraint = linear::constraint_of(fact);
      const std::int64_t factor = constraint ? constraint->form.coefficient(parameter) : 0;
      if (factor == 0) continue;
      if (constraint->kind != linear::Constraint::Kind::non_negative) return 0;
      signs.insert(factor > 0 ? 1 : -1);
    }
  }
  return signs.size() == 1 ? *signs.begin() : 0;
}

// The claim with a tighter bound in its first atom, at each of these arguments that is a bound.
std::optional<Claim> tightened(Claim claim, const std::function<bool(std::size_t)>& is_wanted,
                               const shape::Vocabulary& vocabulary) {
  std::uint32_t fresh = std::max(claim.premise.next_index(VarKind::parameter),
                                 claim.conclusion[0].next_index(VarKind::parameter));
  const std::size_t facts = claim.premise.facts.size();
  Atom& pivot = claim.premise.atoms[0];
  for (std::uint32_t i = 0; i < pivot.args.size(); ++i) {
    if (!pivot.args[i].is_number() || !is_wanted(i)) continue;
    const int slack = slack_of({VarKind::parameter, i, Sort::integer}, vocabulary.profile(pivot.predicate()));
    if (slack == 0) continue;
    const Var loose = std::exchange(pivot.args[i], Var(VarKind::parameter, fresh++, Sort::integer));
    claim.premise.facts.push_back({Expr::variable(loose),
                                   slack > 0 ? Relation::greater_equal : Relation::less_equal,
                                   Expr::variable(pivot.args[i])});
  }
  return claim.premise.facts.size() > facts ? std::optional(std::move(claim)) : std::nullopt;
}

// P(lo) |- P(lo') if lo' <= lo, and likewise for upper bounds.
std::optional<Claim> relaxation(PredId id, const shape::Vocabulary& vocabulary) {
  const Heap alone{.atoms = {vocabulary.generic_atom(id)}};
  return tightened(
      {alone, {alone}}, [](std::size_t) { return true; }, vocabulary);
}

// How a predicate's rules use an integer parameter.
struct Usage {
  bool is_sum = true;  // Each step adds to what its calls have, as for a length.
  bool is_guarded = false;
  bool guards_call = false;  // The guard is on what the call has.
};

Usage usage_of(std::uint32_t position, const Profile& profile) {
  const Var parameter(VarKind::parameter, position, Sort::integer);
  Usage usage;
  bool ever_adds = false;
  for (const Heap& rule : profile.rules) {
    if (!profile.recurses(rule)) continue;
    bool adds = false;
    for (const Fact& fact : rule.facts) {
      const std::optional<linear::Constraint> constraint = linear::constraint_of(fact);
      const std::int64_t factor = constraint ? constraint->form.coefficient(parameter) : 0;
      const auto is_bounded = [&](const Atom& call) {
        return profile.is_relative(call) && position < call.args.size() &&
               constraint->form.coefficient(call.args[position]) != 0;
      };
      if (constraint && fact.relation != Relation::equal && std::ranges::any_of(rule.atoms, is_bounded))
        usage.guards_call = true;
      if (factor == 0) continue;
      const auto is_summand = [&](const Atom& call) {
        return profile.is_relative(call) && position < call.args.size() &&
               constraint->form.coefficient(call.args[position]) == -factor;
      };
      const bool is_equation = constraint->kind == linear::Constraint::Kind::zero;
      adds = adds || (is_equation && std::ranges::any_of(rule.atoms, is_summand));
      usage.is_guarded = usage.is_guarded || !is_equation;
    }
    const auto passes_on = [&](const Atom& atom) { return std::ranges::count(atom.args, parameter) > 0; };
    const auto stores = [&](const Atom& atom) { return atom.is_cell() && passes_on(atom); };
    usage.is_sum = usage.is_sum && (adds || std::ranges::any_of(rule.atoms, passes_on)) &&
                   std::ranges::none_of(rule.atoms, stores);
    ever_adds = ever_adds || adds;
  }
  usage.is_sum = usage.is_sum && ever_adds;
  return usage;
}

// A segment adds the difference of its two ends to a sum, whatever the part in its hole has.
std::optional<Claim> shifted(Claim claim, const shape::Segment& segment,
                             const shape::Vocabulary& vocabulary) {
  if (segment.whole != segment.hole || segment.whole == segment.predicate) return std::nullopt;
  const Profile& profile = vocabulary.profile(segment.whole);
  std::uint32_t fresh = claim.premise.next_index(VarKind::parameter);
  Atom& made = claim.conclusion[0].atoms[0];
  const std::size_t facts = claim.premise.facts.size();
  for (std::uint32_t i = 0; i < segment.hole_slots.size(); ++i) {
    if (segment.hole_slots[i] == shape::Segment::kAbsent ||
        vocabulary.predicate(segment.whole).parameters[i].sort != Sort::integer)
      continue;
    const Usage usage = usage_of(i, profile);
    if (!usage.is_sum) continue;
    const auto slot =
        made.calls(segment.whole) ? std::size_t{i} : static_cast<std::size_t>(segment.head_slots[i]);
    const Var rest(VarKind::parameter, fresh++, Sort::integer);
    const Var total(VarKind::parameter, fresh++, Sort::integer);
    const Expr start = Expr::variable(std::exchange(made.args[slot], total));
    const Expr end = Expr::variable(std::exchange(claim.premise.atoms[1].args[slot], rest));
    claim.premise.facts.push_back(
        {Expr::variable(total), Relation::equal, start - end + Expr::variable(rest)});
    if (usage.is_guarded || (usage.guards_call && !made.calls(segment.whole)))
      claim.premise.facts.push_back({Expr::variable(rest), Relation::greater_equal, Expr()});
  }
  return claim.premise.facts.size() == facts ? std::nullopt : std::optional(std::move(claim));
}

std::vector<Clause> extensions(const Atom& pivot, PredId goal, Lemmas& lemmas) {
  Theory& theory = lemmas.theory();
  std::optional<Claim> claim;
  std::optional<Claim> shift;
  if (const shape::Segment* segment = theory.segments().find(pivot.predicate())) {
    claim = theory.segments().closing(*segment, goal);
    if (claim) shift = shifted(*claim, *segment, theory.vocabulary());
  }
  if (!claim && pivot.predicate() == goal && std::ranges::any_of(pivot.args, &Var::is_integer)) {
    claim = concatenation(goal, theory.vocabulary());
  }
  if (!claim) return by_example(pivot, goal, lemmas);
  std::vector<Clause> clauses{as_conjecture(*claim)};
  // A bound on every cell, such as the greatest key so far, may move as the segment grows.
  const auto is_uniform = [&](std::size_t i) {
    return theory.profile(pivot.predicate()).threads[i] != Profile::kVaries;
  };
  if (std::optional<Claim> moved = tightened(*claim, is_uniform, theory.vocabulary()))
    clauses.push_back(as_conjecture(std::move(*moved)));
  for (Clause& clause : clauses)
    clause.wants_filled_hole = pivot.predicate() == goal && clause.body.atoms[1].calls(goal);
  if (shift) clauses.push_back(as_conjecture(std::move(*shift)));
  return clauses;
}

// Where a bound is the same at both ends of a segment, no step has set it. So it may be replaced by any that
// the opposite bound of the hole allows, as when the least key leaves a search tree.
std::vector<Claim> with_bound_replaced(const shape::Segment& segment, Theory& theory) {
  const std::optional<Claim> closing = theory.segments().closing(segment, segment.whole);
  if (!closing || segment.whole != segment.hole || segment.whole == segment.predicate) return {};
  const Atom whole = theory.vocabulary().generic_atom(segment.whole);
  const Args& end = closing->premise.atoms[1].args;
  const auto slack = [&](std::size_t i) {
    const bool varies = whole.args[i].is_number() && segment.hole_slots[i] != shape::Segment::kAbsent;
    return varies ? slack_of(whole.args[i], theory.profile(segment.whole)) : 0;
  };
  const Var bound(VarKind::parameter, closing->premise.next_index(VarKind::parameter), Sort::integer);
  std::vector<Claim> claims;
  for (std::size_t i = 0; i < end.size(); ++i) {
    for (std::size_t opposite = 0; opposite < end.size(); ++opposite) {
      if (slack(i) * slack(opposite) >= 0) continue;
      Claim& claim = claims.emplace_back(*closing);
      claim.premise.facts.push_back({Expr::variable(whole.args[i]), Relation::equal, Expr::variable(end[i])});
      claim.premise.facts.push_back({Expr::variable(bound), slack(i) < 0 ? Relation::less : Relation::greater,
                                     Expr::variable(end[opposite])});
      claim.premise.atoms[1].args[i] = claim.conclusion[0].atoms[0].args[i] = bound;
    }
  }
  return claims;
}

// Whether the conclusion can only be the premise's one atom.
bool is_trivial(const Claim& claim, Budget& budget) {
  const Atom& given = claim.premise.atoms.front();
  const Atom& made = claim.conclusion.front().atoms.front();
  const linear::System known(budget, claim.premise.facts);
  return claim.premise.atoms.size() == 1 && given.symbol == made.symbol &&
         std::ranges::equal(given.args, made.args, [&](Var one, Var other) {
           return one == other ||
                  (one.is_integer() &&
                   known.implies(Fact{Expr::variable(one), Relation::equal, Expr::variable(other)}));
         });
}

}  // namespace

std::vector<Clause> conjecture_with_relations(const Atom& pivot, PredId goal, Lemmas& lemmas) {
  const auto has_integers = [](const Atom& atom) { return std::ranges::any_of(atom.args, &Var::is_integer); };
  if (!has_integers(pivot) && !has_integers(lemmas.theory().vocabulary().generic_atom(goal))) return {};
  std::vector<Clause> clauses;
  for (const Clause& shape : by_example(pivot, goal, lemmas, true)) {
    std::optional<Claim> claim = with_relations(shape.claim, lemmas);
    if (!claim || is_trivial(*claim, lemmas.theory().budget())) continue;
    clauses.push_back(as_conjecture(std::move(*claim), shape.losses));
    clauses.back().wants_filled_hole = shape.wants_filled_hole;
    clauses.back().has_relations = true;
  }
  const shape::Segment* segment = lemmas.theory().segments().find(pivot.predicate());
  if (segment == nullptr || segment->whole != goal) return clauses;
  for (Claim& claim : with_bound_replaced(*segment, lemmas.theory()))
    clauses.push_back(as_conjecture(std::move(claim)));
  return clauses;
}

std::optional<Claim> conjecture_last_part(PredId predicate, Lemmas& lemmas) {
  const Profile& profile = lemmas.theory().profile(predicate);
  const Atom whole = lemmas.theory().vocabulary().generic_atom(predicate);
  if (profile.may_be_empty) return std::nullopt;
  for (const Clause& clause : lemmas.related(whole, predicate)) {
    const Heap& parts = clause.claim.premise;
    if (parts.atoms.size() != 2 || !parts.atoms[1].calls(predicate)) continue;
    const Args& joined = clause.claim.conclusion[0].atoms[0].args;
    const Heap halves = parts.renamed([&](Var var) {
      const auto position = static_cast<std::size_t>(std::ranges::find(joined, var) - joined.begin());
      if (var.is_nil()) return var;
      return position < joined.size() ? whole.args[position] : Var(VarKind::bound, var.index(), var.sort());
    });
    Claim claim{{.atoms = {whole}}, {}};
    for (const Heap& rule : profile.rules) {
      if (profile.recurses(rule)) continue;
      claim.conclusion.push_back(rule);
      Heap longer{.facts = halves.facts, .atoms = {halves.atoms[0]}};
      longer.conjoin(rule.renamed([&](Var var) {
        if (is_bound(var))
          return Var(VarKind::bound, halves.next_index(VarKind::bound) + var.index(), var.sort());
        return var.is_nil() ? var : halves.atoms[1].args[var.index()];
      }));
      claim.conclusion.push_back(shape::without_aliases(std::move(longer)));
    }
    return claim;
  }
  return std::nullopt;
}

std::vector<Clause> conjecture(const Atom& pivot, PredId goal, Lemmas& lemmas) {
  std::vector<Clause> clauses = extensions(pivot, goal, lemmas);
  if (pivot.predicate() != goal) return clauses;
  if (std::optional<Claim> claim = relaxation(goal, lemmas.theory().vocabulary()))
    clauses.push_back(as_conjecture(std::move(*claim)));
  return clauses;
}

}  // namespace wp::entail
