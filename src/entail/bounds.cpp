#include "entail/bounds.hpp"

#include <algorithm>
#include <cstdlib>

#include "entail/cases.hpp"
#include "entail/entailer.hpp"
#include "linear/system.hpp"
#include "support/tuning.hpp"

namespace wp::entail {
namespace {

// Each integer against 0 and against each other one, the stronger first.
std::vector<Fact> candidates_for(const Atom& generic) {
  std::vector<Expr> terms{Expr()};
  for (const Var arg : generic.args) {
    if (arg.is_number() && terms.size() <= tuning::entail::kMostBoundedIntegers)
      terms.push_back(Expr::variable(arg));
  }
  std::vector<Fact> candidates;
  for (const Relation relation : {Relation::less, Relation::less_equal}) {
    for (const Expr& left : terms) {
      for (const Expr& right : terms) {
        if (&left != &right) candidates.push_back({left, relation, right});
      }
    }
  }
  return candidates;
}

std::vector<PredId> circle_of(PredId predicate, const Theory& theory) {
  const std::vector<PredId>& family = theory.profile(predicate).family;
  return family.empty() ? std::vector{predicate} : family;
}

}  // namespace

std::vector<Fact> Bounds::of(const Atom& atom) {
  if (atom.is_cell() || std::ranges::none_of(atom.args, &Var::is_integer)) return {};
  if (!entries_.contains(atom.predicate())) find(atom.predicate());
  std::vector<Fact> facts = entries_.at(atom.predicate()).facts;
  for (Fact& fact : facts) fact = fact.renamed([&](Var var) { return atom.args[var.index()]; });
  return facts;
}

// The most candidates that every rule keeps, given that its calls do.
void Bounds::find(PredId predicate) {
  Theory& theory = lemmas_.theory();
  const std::vector<PredId> circle = circle_of(predicate, theory);
  for (const PredId member : circle)
    entries_[member].facts = candidates_for(theory.vocabulary().generic_atom(member));
  if (const shape::Counter* counter = lemmas_.counter(predicate);
      counter != nullptr && std::abs(counter->stride) > 1) {
    const Expr remainder = Expr::binary(Expr::Op::modulo, linear::expr_of(counter->distance),
                                        Expr::literal(std::abs(counter->stride)));
    entries_[predicate].facts.push_back({remainder, Relation::equal, Expr()});
  }
  while (std::ranges::any_of(circle, [&](PredId member) { return drop_broken(member); })) {
  }
  for (const PredId member : circle) {
    linear::System earlier(theory.budget());
    std::erase_if(entries_[member].facts, [&](const Fact& fact) {
      const bool is_implied = earlier.implies(fact);
      earlier.assume(fact);
      return is_implied;
    });
  }
}

bool Bounds::drop_broken(PredId predicate) {
  std::size_t dropped = 0;
  for (const Heap& rule : lemmas_.theory().profile(predicate).rules) {
    linear::System known(lemmas_.theory().budget(), rule.facts);
    for (const Atom& atom : rule.atoms) {
      for (const Fact& fact : of(atom)) known.assume(fact);
    }
    dropped +=
        std::erase_if(entries_[predicate].facts, [&](const Fact& fact) { return !known.implies(fact); });
  }
  return dropped > 0;
}

std::optional<NodeId> Bounds::lemma(PredId predicate) {
  Theory& theory = lemmas_.theory();
  if (of(theory.vocabulary().generic_atom(predicate)).empty()) return std::nullopt;
  if (entries_[predicate].is_tried) return entries_[predicate].lemma;
  Derivation& derivation = lemmas_.derivation();
  std::vector<PredId> circle = circle_of(predicate, theory);
  std::erase_if(circle, [&](PredId member) { return entries_[member].facts.empty(); });
  for (const PredId member : circle) {
    Entry& entry = entries_[member];
    const Atom atom = theory.vocabulary().generic_atom(member);
    entry.is_tried = true;
    entry.lemma = derivation.add({.atoms = {atom}},
                                 derivation.add_conclusion({Heap{.facts = entry.facts, .atoms = {atom}}}));
    derivation.node(*entry.lemma).measures = {kernel::measure::Height{0}};
  }
  if (!std::ranges::all_of(circle, [&](PredId member) { return prove(entries_[member].lemma.value()); })) {
    for (const PredId member : circle) entries_[member].lemma.reset();
  }
  return entries_[predicate].lemma;
}

// Unfolds once, takes the bounds of each call, and folds again. A cut puts its result last.
bool Bounds::prove(NodeId lemma) {
  Derivation& derivation = lemmas_.derivation();
  return std::ranges::all_of(
      take(kernel::rule::Unfold{0}, lemma, lemmas_).value(), [&](const Subgoal& subgoal) {
        NodeId node = subgoal.node;
        for (auto i = static_cast<AtomIndex>(subgoal.origins.size()); i-- > 0;) {
          const Atom& atom = derivation.heap(node).atoms[i];
          const std::optional<NodeId> inner = atom.is_cell() ? std::nullopt : this->lemma(atom.predicate());
          const Subgoals rest = inner ? cut_atom(node, i, *inner, derivation) : Subgoals{{node}};
          if (rest.empty()) return true;
          node = rest.front().node;
        }
        return close_by_match(node, lemmas_);
      });
}

}  // namespace wp::entail
