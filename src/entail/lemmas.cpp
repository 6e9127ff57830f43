#include "entail/lemmas.hpp"

#include <algorithm>

#include "entail/carving.hpp"
#include "entail/conjecture.hpp"
#include "entail/entailer.hpp"
#include "support/tuning.hpp"

namespace wp::entail {
namespace {

Atom over_parameters(const Atom& atom, bool keeps_nils) {
  Atom pivot = atom;
  for (std::uint32_t i = 0; i < pivot.args.size(); ++i) {
    if (!keeps_nils || !atom.args[i].is_nil())
      pivot.args[i] = Var(VarKind::parameter, i, atom.args[i].sort());
  }
  return pivot;
}

}  // namespace

const std::vector<Clause>& Lemmas::rules_of(PredId predicate) {
  const auto [place, added] = rules_.try_emplace(predicate);
  if (!added) return place->second;
  const shape::Vocabulary& vocabulary = theory_.vocabulary();
  for (const bool has_atoms : {true, false}) {
    for (std::uint32_t i = 0; i < vocabulary.predicate(predicate).rules.size(); ++i) {
      if (vocabulary.predicate(predicate).rules[i].atoms.empty() == has_atoms) continue;
      place->second.push_back(rule_clause(predicate, i, vocabulary));
    }
  }
  return place->second;
}

Lemmas::Key Lemmas::key_of(const Atom& pivot, PredId goal) {
  std::uint64_t nils = 0;
  for (const Var arg : pivot.args) nils = nils << 1U | (arg.is_nil() ? 1U : 0U);
  return {pivot.predicate(), goal, nils};
}

std::span<Clause> Lemmas::between(const Atom& atom, PredId goal) {
  std::vector<Clause>& general = conjectures(over_parameters(atom, false), goal);
  // Some entailments hold only where an argument is nil.
  const auto has_failed = [](const Clause& clause) { return clause.status == Clause::Status::failed; };
  return std::ranges::all_of(general, has_failed) ? conjectures(over_parameters(atom, true), goal) : general;
}

std::vector<Clause>& Lemmas::conjectures(const Atom& pivot, PredId goal) {
  const auto [place, added] = conjectures_.try_emplace(key_of(pivot, goal));
  if (added) place->second = conjecture(pivot, goal, *this);
  return place->second;
}

std::span<Clause> Lemmas::related(const Atom& atom, PredId goal) {
  const auto guesses = [&](const Atom& pivot) -> std::span<Clause> {
    const auto [place, added] = related_.try_emplace(key_of(pivot, goal));
    if (added) place->second = conjecture_with_relations(pivot, goal, *this);
    return place->second;
  };
  const std::span<Clause> general = guesses(over_parameters(atom, false));
  const auto has_failed = [](const Clause& clause) { return clause.status == Clause::Status::failed; };
  return std::ranges::all_of(general, has_failed) ? guesses(over_parameters(atom, true)) : general;
}

std::optional<NodeId> Lemmas::last_part(PredId predicate) {
  const auto [place, added] = last_parts_.try_emplace(predicate);
  if (added) {
    if (const auto claim = conjecture_last_part(predicate, *this)) place->second = prove(*claim, true);
  }
  return place->second;
}

const shape::Counter* Lemmas::counter(PredId predicate) {
  const auto [place, added] = counters_.try_emplace(predicate);
  std::optional<shape::Counter>& known = place->second;
  if (added) known = shape::counter_of(predicate, theory_.vocabulary(), theory_.budget());
  return known ? &*known : nullptr;
}

std::optional<NodeId> Lemmas::splitting(PredId predicate) {
  const auto [place, added] = splittings_.try_emplace(predicate);
  if (added) place->second = prove_splitting(predicate, *this);
  return place->second;
}

bool Lemmas::establish(Clause& conjecture) {
  if (conjecture.status == Clause::Status::conjectured && nesting_ < tuning::entail::kDeepestNesting) {
    conjecture.status = Clause::Status::in_progress;
    const std::optional<NodeId> lemma = prove(conjecture.claim, conjecture.has_relations);
    conjecture.status = lemma ? Clause::Status::proved : Clause::Status::failed;
    conjecture.lemma = lemma.value_or(NodeId{});
  }
  return conjecture.status == Clause::Status::proved;
}

std::optional<NodeId> Lemmas::last_step(PredId predicate) {
  const auto [place, added] = last_steps_.try_emplace(predicate);
  if (added) {
    if (const auto claim = theory_.segments().last_step(predicate)) place->second = prove(*claim);
  }
  return place->second;
}

std::optional<NodeId> Lemmas::counting(const Atom& atom, PredId counted) {
  const Atom pivot =
      over_parameters(atom, atom.args.size() >= theory_.vocabulary().predicate(counted).parameters.size());
  const auto [place, added] = countings_.try_emplace(key_of(pivot, counted));
  if (!added) return place->second;
  for (const shape::Claim& claim : shape::counting_claims(pivot, counted, theory_.vocabulary())) {
    if (!place->second) place->second = prove(claim);
  }
  return place->second;
}

std::optional<NodeId> Lemmas::copying(PredId predicate, std::size_t copies) {
  const auto [place, added] = copyings_.try_emplace({predicate, copies});
  const Atom atom = theory_.vocabulary().generic_atom(predicate);
  if (added) place->second = prove({{.atoms = {atom}}, {Heap{.atoms = std::vector(copies, atom)}}});
  return place->second;
}

std::optional<NodeId> Lemmas::prove(const shape::Claim& claim, bool with_relations) {
  const NodeId root = derivation_.add(claim.premise, derivation_.add_conclusion(claim.conclusion));
  ++nesting_;
  std::size_t goals = tuning::entail::kGoalsPerLemma;
  const bool proved = prove_entailment(root, *this, goals, with_relations);
  --nesting_;
  return proved ? std::optional(root) : std::nullopt;
}

}  // namespace wp::entail
