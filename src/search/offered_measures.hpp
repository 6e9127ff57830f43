// search/offered_measures.hpp: ranking a component by what `decreases` offers, or saying why that fails.
#pragma once

#include "obstacle/obstacle.hpp"
#include "search/component.hpp"
#include "search/workspace.hpp"

namespace wp::search {

class OfferedRanker {
 public:
  // All must outlive the ranker.
  OfferedRanker(const kernel::Proof& proof, const Component& component, Workspace& workspace)
      : proof_(proof), component_(component), workspace_(workspace) {}

  // By the first offered measure that leaves fewer cycles to explain.
  std::optional<Ranking> run();
  // After a run that found none:
  const std::vector<UselessHint>& useless() const { return useless_; }
  // The tests of a `min`, `max` or `abs` that the states leave open.
  const std::vector<Fact>& open_cases() const { return open_cases_; }

 private:
  using Offer = std::vector<const OfferedMeasure*>;  // For each companion.
  using Values = std::vector<kernel::measure::Value>;
  using Reason = UselessHint::Reason;
  using Outcome = std::variant<Ranking, Reason>;

  PointId point_of(std::size_t companion) const;
  std::vector<Offer> offers() const;
  const std::vector<OfferedMeasure>* measures_of_procedure(std::size_t companion) const;
  Outcome by_cells(const Offer& offer) const;
  Outcome by_value(const Offer& offer);
  kernel::measure::Value value_at(std::size_t companion, const OfferedMeasure& measure);
  Outcome judge(const Values& values) const;
  bool falls_somewhere(const Values& values) const;

  const kernel::Proof& proof_;
  const Component& component_;
  Workspace& workspace_;
  std::vector<UselessHint> useless_;
  std::vector<Fact> open_cases_;
};

}  // namespace wp::search
