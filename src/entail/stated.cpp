#include "entail/stated.hpp"

#include <algorithm>
#include <numeric>

#include "entail/cases.hpp"
#include "entail/entailer.hpp"
#include "entail/pure.hpp"
#include "entail/simplify.hpp"
#include "entail/witnesses.hpp"
#include "kernel/knowledge.hpp"
#include "support/tuning.hpp"

namespace wp::entail {
namespace {

std::uint32_t next_parameter(const Heap& premise, const Formula& conclusion) {
  std::uint32_t next = premise.next_index(VarKind::parameter);
  for (const Heap& disjunct : conclusion) next = std::max(next, disjunct.next_index(VarKind::parameter));
  return next;
}

Heap with_bound_as_parameters(const Heap& heap, std::uint32_t first) {
  return heap.renamed([&](Var var) {
    return is_bound(var) ? Var(VarKind::parameter, first + var.index(), var.sort()) : var;
  });
}

// Whether it gives the variable its value, as the fact does that stands for an argument such as m + n.
bool gives_value(const Fact& fact, Var var) {
  std::vector<Var> used;
  fact.right.collect_variables(used);
  return fact.relation == Relation::equal && fact.left == Expr::variable(var) &&
         std::ranges::none_of(used, is_bound);
}

std::vector<AtomIndex> positions_from(std::size_t first, std::size_t count) {
  std::vector<AtomIndex> positions(count);
  std::iota(positions.begin(), positions.end(), static_cast<AtomIndex>(first));
  return positions;
}

}  // namespace

bool StatedLemmas::add(const StatedLemma& lemma) {
  Derivation& derivation = lemmas_.derivation();
  const kernel::ConclusionId conclusion = derivation.add_conclusion(lemma.conclusion);
  Formula premises = lemma.premise;
  std::vector<NodeId> proved;
  for (Heap& premise : premises) {
    premise.partial = false;
    const NodeId root = derivation.add_premise(
        with_bound_as_parameters(premise, next_parameter(premise, lemma.conclusion)), conclusion);
    if (!derivation.is_open(root)) continue;
    std::size_t goals = tuning::entail::kGoalsPerStatedLemma;
    if (!prove_within(tuning::entail::kStepsPerStatedLemma, root, lemmas_, goals)) return false;
    proved.push_back(root);
  }
  for (const NodeId root : proved) add_uses(root);
  return true;
}

void StatedLemmas::add_uses(NodeId lemma) {
  Derivation& derivation = lemmas_.derivation();
  const Heap& premise = derivation.heap(lemma);
  const auto has_same_atoms = [&](const Heap& disjunct) {
    return !disjunct.partial && std::ranges::is_permutation(disjunct.atoms, premise.atoms);
  };
  Forward forward{lemma_clause(premise, derivation.conclusion(lemma), 0), Kind::restates,
                  derivation.conclusion(lemma)};
  if (std::ranges::all_of(forward.news, has_same_atoms)) {
    forward.kind = Kind::adds_facts;
  } else if (!premise.atoms.empty() &&
             without_pure_atoms({premise}, lemmas_.theory()).front().atoms.empty()) {
    forward.kind = Kind::derives;
    lemma = keeping_premise(lemma, lemmas_).value_or(lemma);
  } else if (add_clause(lemma)) {
    return;
  }
  forward.pattern.head.reset();
  forward.pattern.pivot.reset();
  forward.pattern.lemma = lemma;
  forwards_.push_back(std::move(forward));
}

// A fold wants a conclusion without existentials, so `A |- P(m + n)` is restated as `A * k = m + n |- P(k)`.
bool StatedLemmas::add_clause(NodeId lemma) {
  Derivation& derivation = lemmas_.derivation();
  const Formula& conclusion = derivation.conclusion(lemma);
  Heap premise = derivation.heap(lemma);
  const auto pivot =
      static_cast<AtomIndex>(std::ranges::find_if_not(premise.atoms, &Atom::is_cell) - premise.atoms.begin());
  if (pivot == premise.atoms.size() || conclusion.size() != 1 || conclusion[0].atoms.size() != 1 ||
      conclusion[0].atoms[0].is_cell() || conclusion[0].partial ||
      is_pure(conclusion[0].atoms[0], lemmas_.theory()))
    return false;
  Heap values;
  for (const Var arg : conclusion[0].atoms[0].args) {
    if (!is_bound(arg)) continue;
    const auto value =
        std::ranges::find_if(conclusion[0].facts, [&](const Fact& fact) { return gives_value(fact, arg); });
    if (value == conclusion[0].facts.end()) return false;
    values.facts.push_back(*value);
  }
  if (conclusion[0].next_index(VarKind::bound) > 0) {
    const std::uint32_t first = next_parameter(premise, conclusion);
    premise.conjoin(with_bound_as_parameters(values, first));
    const NodeId restated = derivation.add(
        premise,
        derivation.add_conclusion({with_bound_as_parameters({.atoms = conclusion[0].atoms}, first)}));
    const Subgoals rest = derivation.cut(restated, {lemma, {}, positions_from(0, premise.atoms.size())});
    if (!std::ranges::all_of(rest, [&](const Subgoal& goal) { return close_by_match(goal.node, lemmas_); }))
      return false;
    lemma = restated;
  }
  backwards_.emplace_back(lemma_clause(premise, derivation.conclusion(lemma), pivot)).lemma = lemma;
  values.atoms = conclusion[0].atoms;
  return values == conclusion[0];
}

bool StatedLemmas::adds_fact(const Forward& lemma, const Heap& heap, const Match& match) const {
  return std::ranges::none_of(lemma.news, [&](const Heap& disjunct) {
    const Clause instance = pattern_of(disjunct.renamed(std::cref(match.substitution)), is_bound);
    return find_match(instance, heap, {.allow_leftover = true, .allow_folding = false}, lemmas_).has_value();
  });
}

std::optional<ApplyLemma> StatedLemmas::best_use(const Forward& lemma, const Heap& heap,
                                                 std::span<const Var> named, const Score& score) const {
  const auto outcome = [&](const Match& match) {
    if (match.used_count == 0 && !lemma.pattern.body.atoms.empty()) return 0;
    if (lemma.kind != Kind::restates && !adds_fact(lemma, heap, match)) return 0;
    Heap rest = folded(heap, match);
    const std::uint32_t fresh = rest.next_index(VarKind::logical);
    rest.atoms.resize(heap.atoms.size() - match.used_count);
    Formula cases;
    for (const Heap& disjunct : lemmas_.derivation().conclusion(lemma.pattern.lemma)) {
      Heap whole = rest;
      whole.conjoin(opened(disjunct, fresh, match.substitution));
      if (!kernel::Knowledge(whole).contradictory()) cases.push_back(simplified(std::move(whole), named));
    }
    return score(cases, match);
  };
  const bool folds = lemma.kind == Kind::restates;
  std::optional<Match> match = find_match(
      lemma.pattern, heap, {.allow_leftover = true, .allow_folding = folds, .score = outcome}, lemmas_);
  if (!match) return std::nullopt;
  return ApplyLemma{lemma.pattern.lemma, std::move(*match)};
}

std::optional<ApplyLemma> StatedLemmas::enriching(NodeId goal) const {
  const Heap& heap = lemmas_.derivation().heap(goal);
  for (const Forward& lemma : forwards_) {
    if (lemma.kind != Kind::adds_facts || lemma.pattern.body.atoms.empty()) continue;
    const auto names_nothing = [](const Formula& /*cases*/, const Match& match) {
      return match.fold.namings.empty() ? 1 : 0;
    };
    if (auto step = best_use(lemma, heap, lemmas_.derivation().pinned(goal), names_nothing)) return step;
  }
  return std::nullopt;
}

std::optional<ApplyLemma> StatedLemmas::chain(const Heap& heap, const Aim& aim, int length) const {
  const auto leads_there = [&](const Formula& cases, const Match& match) {
    const auto is_there = [&](const Heap& next) {
      return aim.fits(next) || (length > 1 && chain(next, aim, length - 1));
    };
    return std::ranges::all_of(cases, is_there) ? 1 + static_cast<int>(match.used_count) : 0;
  };
  for (const Forward& lemma : forwards_) {
    if (!(lemma.kind == Kind::derives ? aim.derives : aim.restates)) continue;
    if (auto step = best_use(lemma, heap, aim.named, leads_there)) return step;
  }
  return std::nullopt;
}

std::optional<ApplyLemma> StatedLemmas::shortest_chain(const Heap& heap, const Aim& aim, int longest) const {
  for (int length = 1; length <= longest; ++length) {
    if (auto step = chain(heap, aim, length)) return step;
  }
  return std::nullopt;
}

std::optional<ApplyLemma> StatedLemmas::towards(NodeId goal, const Fits& fits) const {
  return shortest_chain(lemmas_.derivation().heap(goal), {fits, lemmas_.derivation().pinned(goal)});
}

std::optional<ApplyLemma> StatedLemmas::towards(NodeId goal, const Formula& formula,
                                                bool allows_leftover) const {
  if (empty()) return std::nullopt;
  Request request{.allow_pure_leftover = true};
  const auto is_found = [&](const Formula& wanted, const Heap& heap) {
    return std::ranges::any_of(wanted, [&](const Heap& disjunct) {
      request.allow_leftover = allows_leftover || disjunct.partial;
      return find_match(pattern_of(disjunct, is_bound), heap, request, lemmas_).has_value();
    });
  };
  const Heap& heap = lemmas_.derivation().heap(goal);
  // Pure atoms can be derived without end, so that waits until they are all that is missing.
  const Aim aim{
      [&](const Heap& next) { return is_found(formula, next); }, lemmas_.derivation().pinned(goal),
      has_pure_atom(heap, lemmas_.theory()) && is_found(without_pure_atoms(formula, lemmas_.theory()), heap)};
  if (auto step = shortest_chain(heap, aim)) return step;
  request.mode = Request::Mode::hopeful;
  return aim.fits(heap) ? std::nullopt : chain(heap, aim, 1);
}

bool StatedLemmas::refute(NodeId goal, int length) const {
  Derivation& derivation = lemmas_.derivation();
  const Theory& theory = lemmas_.theory();
  const Heap& heap = derivation.heap(goal);
  if (!has_pure_atom(heap, theory)) return false;
  if (const std::optional<AtomIndex> atom = false_atom(heap, theory))
    return take(kernel::rule::Unfold{*atom}, goal, lemmas_).value().empty();
  const Aim aim{[&](const Heap& next) { return false_atom(next, theory).has_value(); },
                derivation.pinned(goal), true, false};
  const std::optional<ApplyLemma> step = shortest_chain(heap, aim, length);
  return step && std::ranges::all_of(apply(*step, goal),
                                     [&](const Subgoal& rest) { return refute(rest.node, length - 1); });
}

Subgoals StatedLemmas::apply(const ApplyLemma& step, NodeId goal) const {
  Derivation& derivation = lemmas_.derivation();
  const Match& match = step.match;
  kernel::rule::Cut cut{step.lemma, match.substitution, match.consumed};
  if (match.folds()) {
    const Heap& heap = derivation.heap(goal);
    cut.consumed = positions_from(heap.atoms.size() - match.used_count, match.consumed.size());
    goal = derivation.advance(goal, match.fold, folded(heap, match));
  }
  return derivation.cut(goal, std::move(cut));
}

}  // namespace wp::entail
