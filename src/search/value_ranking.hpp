// search/value_ranking.hpp: finding integer terms that fall towards zero round a component.
#pragma once

#include <optional>

#include "linear/system.hpp"
#include "search/component.hpp"
#include "smt/solver.hpp"

namespace wp::search {

// One edge of a component, as linear constraints between the integers at its two ends.
struct Transition {
  linear::System system;
  Substitution before, after;
};

class ValueRanker {
 public:
  // All must outlive the ranker.
  ValueRanker(const kernel::Proof& proof, const Component& component, Budget& budget);

  // A term that a test or an invariant bounds, the same at every companion. It asks no solver.
  std::optional<Ranking> by_bounds() const;
  // Any linear terms, found by Farkas' lemma.
  std::optional<Ranking> by_synthesis(smt::Solver& solver) const;
  // The larger of two terms that tests or invariants bound, such as x and -x.
  std::optional<Ranking> by_maxima() const;
  // Variables, or their negations, that fall round the component but may fall for ever. Each could end a
  // phase.
  std::vector<linear::Form> falling_terms() const;

 private:
  std::optional<Ranking> ranking_of(const std::vector<linear::Form>& terms) const;
  std::optional<Ranking> ranking_of_maximum(const linear::Form& one, const linear::Form& other) const;
  linear::Constraints bounds_before(const Transition& transition) const;

  const Component& component_;
  Budget& budget_;
  std::vector<std::vector<Var>> variables_;  // For each companion.
  std::vector<Var> common_;                  // The program variables that all of them have.
  std::vector<Transition> transitions_;
};

}  // namespace wp::search
