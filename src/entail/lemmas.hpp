// entail/lemmas.hpp: the clauses that the matcher may use. A lemma is proved once, when first needed.
#pragma once

#include <map>

#include "entail/absence.hpp"
#include "entail/bounds.hpp"
#include "entail/clause.hpp"
#include "entail/stated.hpp"
#include "shape/counters.hpp"
#include "shape/counting.hpp"

namespace wp::entail {

class Lemmas {
 public:
  // All three must outlive the lemmas.
  Lemmas(Theory& theory, Derivation& derivation, smt::Solver& solver)
      : theory_(theory), derivation_(derivation), solver_(solver) {}
  Theory& theory() const { return theory_; }
  smt::Solver& solver() const { return solver_; }
  Derivation& derivation() const { return derivation_; }
  Absences& absences() { return absences_; }
  Bounds& bounds() { return bounds_; }
  StatedLemmas& stated() { return stated_; }

  // Those with atoms first, so that a match takes as much as it can.
  const std::vector<Clause>& rules_of(PredId predicate);
  // Conjectures that conclude `goal` and have the atom's predicate as their pivot.
  std::span<Clause> between(const Atom& atom, PredId goal);
  // Likewise, with integers that are solved for.
  std::span<Clause> related(const Atom& atom, PredId goal);
  bool establish(Clause& conjecture);

  // The lemma that unfolds a predicate from its far end, if it can be proved.
  std::optional<NodeId> last_step(PredId predicate);
  // Likewise, but what comes before the last step is the predicate itself, as a sorted list needs.
  std::optional<NodeId> last_part(PredId predicate);
  const shape::Counter* counter(PredId predicate);  // Null if it has none.
  // The lemma that cuts a list at a value of its counter, if it can be proved.
  std::optional<NodeId> splitting(PredId predicate);
  // The twin that carries the size of a predicate.
  PredId counted_twin(PredId predicate) {
    return shape::counted_twin(predicate, twins_, theory_.vocabulary());
  }
  // The lemma that the atom entails a predicate with the same arguments and some count, if it can be proved.
  std::optional<NodeId> counting(const Atom& atom, PredId counted);
  // The lemma that a pure predicate entails so many copies of itself, if it can be proved.
  std::optional<NodeId> copying(PredId predicate, std::size_t copies);
  std::optional<NodeId> prove(const shape::Claim& claim, bool with_relations = false);
  bool is_proving() const { return nesting_ > 0; }

  // The budget's step at which the entailment at hand is given up. A lemma goes on, since its fate is final.
  std::uint64_t deadline = UINT64_MAX;
  bool is_past_deadline() const { return !is_proving() && theory_.budget().steps() >= deadline; }

 private:
  using Key = std::tuple<PredId, PredId, std::uint64_t>;  // From, to, and which arguments are nil.
  static Key key_of(const Atom& pivot, PredId goal);
  std::vector<Clause>& conjectures(const Atom& pivot, PredId goal);

  Theory& theory_;
  Derivation& derivation_;
  smt::Solver& solver_;
  Absences absences_{*this};
  Bounds bounds_{*this};
  StatedLemmas stated_{*this};
  std::map<PredId, std::vector<Clause>> rules_;
  std::map<Key, std::vector<Clause>> conjectures_;
  std::map<Key, std::vector<Clause>> related_;
  std::map<PredId, std::optional<NodeId>> last_steps_;
  std::map<PredId, std::optional<NodeId>> last_parts_;
  std::map<PredId, std::optional<shape::Counter>> counters_;
  std::map<PredId, std::optional<NodeId>> splittings_;
  std::map<Key, std::optional<NodeId>> countings_;
  std::map<std::pair<PredId, std::size_t>, std::optional<NodeId>> copyings_;
  shape::Twins twins_;
  int nesting_ = 0;
};

}  // namespace wp::entail
