#include "entail/pure.hpp"

#include <algorithm>
#include <ranges>

#include "entail/cases.hpp"
#include "entail/entailer.hpp"
#include "linear/system.hpp"

namespace wp::entail {
namespace {

// The copies come last.
std::optional<NodeId> multiplied(AtomIndex atom, std::size_t copies, NodeId goal, Lemmas& lemmas) {
  Derivation& derivation = lemmas.derivation();
  const std::optional<NodeId> lemma = lemmas.copying(derivation.heap(goal).atoms[atom].predicate(), copies);
  if (!lemma) return std::nullopt;
  cut_atom(goal, atom, *lemma, derivation);
  return derivation.node(goal).premises.back();
}

}  // namespace

bool is_pure(const Atom& atom, const Theory& theory) {
  return !atom.is_cell() && theory.profile(atom.predicate()).is_pure();
}

bool has_pure_atom(const Heap& heap, const Theory& theory) {
  return std::ranges::any_of(heap.atoms, [&](const Atom& atom) { return is_pure(atom, theory); });
}

Formula without_pure_atoms(Formula formula, const Theory& theory) {
  for (Heap& disjunct : formula)
    std::erase_if(disjunct.atoms, [&](const Atom& atom) { return is_pure(atom, theory); });
  return formula;
}

std::optional<NodeId> dropped(const std::vector<AtomIndex>& atoms, NodeId goal, Lemmas& lemmas) {
  const Heap& heap = lemmas.derivation().heap(goal);
  if (!std::ranges::all_of(
          atoms, [&](AtomIndex i) { return lemmas.copying(heap.atoms[i].predicate(), 0).has_value(); }))
    return std::nullopt;
  for (const AtomIndex atom : std::views::reverse(atoms)) goal = multiplied(atom, 0, goal, lemmas).value();
  return goal;
}

std::optional<NodeId> keeping_premise(NodeId lemma, Lemmas& lemmas) {
  Derivation& derivation = lemmas.derivation();
  const Heap& premise = derivation.heap(lemma);
  Formula both = derivation.conclusion(lemma);
  for (Heap& disjunct : both) disjunct.conjoin({.atoms = premise.atoms});
  const NodeId root = derivation.add(premise, derivation.add_conclusion(std::move(both)));
  std::optional<NodeId> goal = root;
  kernel::rule::Cut cut{lemma};
  for (AtomIndex i = 0; i < premise.atoms.size() && goal; ++i) {
    goal = multiplied(0, 2, *goal, lemmas);
    cut.consumed.push_back(2 * i);
  }
  const auto closes = [&](const Subgoal& rest) { return close_by_match(rest.node, lemmas); };
  return goal && std::ranges::all_of(derivation.cut(*goal, std::move(cut)), closes) ? std::optional(root)
                                                                                    : std::nullopt;
}

std::optional<AtomIndex> false_atom(const Heap& heap, const Theory& theory) {
  const linear::System known(theory.budget(), heap.facts);
  for (AtomIndex i = 0; i < heap.atoms.size(); ++i) {
    const Atom& atom = heap.atoms[i];
    const auto is_ruled_out = [&](const Heap& rule) {
      linear::System with_rule = known;
      for (const Fact& fact : instantiate(rule, atom.args, heap.next_index(VarKind::logical)).facts)
        with_rule.assume(fact);
      return with_rule.contradictory();
    };
    if (is_pure(atom, theory) && std::ranges::all_of(theory.profile(atom.predicate()).rules, is_ruled_out))
      return i;
  }
  return std::nullopt;
}

}  // namespace wp::entail
