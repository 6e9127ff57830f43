#include "entail/absence.hpp"

#include <algorithm>

#include "entail/cases.hpp"
#include "entail/entailer.hpp"
#include "linear/system.hpp"

namespace wp::entail {
namespace {

Var value_parameter(const Atom& atom) {
  return {VarKind::parameter, static_cast<std::uint32_t>(atom.args.size()), Sort::integer};
}

Fact said_of(const Fact& fact, const Atom& atom, Var value) {
  return fact.renamed([&](Var var) { return var == value_parameter(atom) ? value : atom.args[var.index()]; });
}

}  // namespace

std::optional<Restate> Absences::step(const Heap& heap, std::span<const Var> values) {
  std::optional<linear::System> known;
  for (AtomIndex i = 0; i < heap.atoms.size(); ++i) {
    const Atom& atom = heap.atoms[i];
    if (atom.is_cell()) continue;
    for (Entry& entry : entries_of(atom.predicate())) {
      if (!known) known.emplace(lemmas_.theory().budget(), heap.facts);
      for (const Var value : values) {
        if (!known->implies(said_of(entry.condition, atom, value)) ||
            lemmas_.solver().implies(heap.facts, std::vector{said_of(entry.absence, atom, value)}))
          continue;
        if (const std::optional<NodeId> proved = lemma(entry, atom.predicate()))
          return Restate{i, *proved, value};
      }
    }
  }
  return std::nullopt;
}

// For each sequence, each integer and each side of that, the weaker condition that will do.
std::vector<Absences::Entry>& Absences::entries_of(PredId predicate) {
  const auto [place, is_new] = entries_.try_emplace(predicate);
  if (!is_new) return place->second;
  const Atom generic = lemmas_.theory().vocabulary().generic_atom(predicate);
  const Expr value = Expr::variable(value_parameter(generic));
  for (const Var sequence : generic.args) {
    for (const Var bound : generic.args) {
      if (!sequence.is_sequence() || !bound.is_number()) continue;
      const auto add = [&](Relation relation) {
        const Entry entry{{value, relation, Expr::variable(bound)},
                          {value, Relation::non_member, Expr::variable(sequence)}};
        const bool holds = is_inductive(entry, predicate);
        if (holds) place->second.push_back(entry);
        return holds;
      };
      if (!add(Relation::less_equal)) add(Relation::less);
      if (!add(Relation::greater_equal)) add(Relation::greater);
    }
  }
  return place->second;
}

bool Absences::is_inductive(const Entry& entry, PredId predicate) const {
  return std::ranges::all_of(lemmas_.theory().profile(predicate).rules, [&](const Heap& rule) {
    std::vector<Fact> facts = rule.facts;
    facts.push_back(entry.condition);
    const linear::System known(lemmas_.theory().budget(), facts);
    for (const Atom& call : rule.atoms) {
      if (call.calls(predicate) && known.implies(said_of(entry.condition, call, value_parameter(call))))
        facts.push_back(said_of(entry.absence, call, value_parameter(call)));
    }
    return lemmas_.solver().implies(facts, {&entry.absence, 1});
  });
}

// Unfolds once, applies the lemma to each call that meets its condition, and folds again.
std::optional<NodeId> Absences::lemma(Entry& entry, PredId predicate) {
  if (std::exchange(entry.is_tried, true)) return entry.lemma;
  Derivation& derivation = lemmas_.derivation();
  const Atom generic = lemmas_.theory().vocabulary().generic_atom(predicate);
  const Var value = value_parameter(generic);
  const NodeId root =
      derivation.add({.facts = {entry.condition}, .atoms = {generic}},
                     derivation.add_conclusion({Heap{.facts = {entry.absence}, .atoms = {generic}}}));
  derivation.node(root).measures = {kernel::measure::Height{0}};
  const auto closes = [&](const Subgoal& subgoal) {
    NodeId node = subgoal.node;
    const linear::System known(lemmas_.theory().budget(), derivation.heap(node).facts);
    for (auto i = static_cast<AtomIndex>(subgoal.origins.size()); i-- > 0;) {
      const Atom& call = derivation.heap(node).atoms[i];
      if (!call.calls(predicate) || !known.implies(said_of(entry.condition, call, value))) continue;
      const Subgoals rest = cut_atom(node, i, root, derivation, value);
      if (rest.empty()) return true;
      node = rest.front().node;
    }
    return close_by_match(node, lemmas_);
  };
  if (std::ranges::all_of(take(kernel::rule::Unfold{0}, root, lemmas_).value(), closes)) entry.lemma = root;
  return entry.lemma;
}

}  // namespace wp::entail
