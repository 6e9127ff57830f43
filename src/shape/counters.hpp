// shape/counters.hpp: the integer parameter, if any, that says how long a list is.
//
// It is found from the rules, so it may count up or down, and end at a constant or at another parameter.
#pragma once

#include "linear/form.hpp"
#include "shape/segments.hpp"

namespace wp::shape {

struct Counter {
  std::size_t position = 0;
  std::int64_t stride = 0;      // How much less the recursive call has. Never zero.
  linear::Form distance;        // From the base rule's value, over the parameters: |stride| for each step.
  std::int64_t step_cells = 0;  // Of the recursive rules.
  std::int64_t base_cells = 0;

  bool counts_cells() const { return step_cells == 1 && (stride == 1 || stride == -1); }
  linear::Form distance_of(const Atom& atom) const;
};

std::optional<Counter> counter_of(PredId predicate, const Vocabulary& vocabulary, Budget& budget);

// P(a) |- segment * P(b), where the counter of b has any value that lies on the way. That value is the
// parameter after those of P.
Claim split_at_value(const Segment& segment, const Counter& counter, const Vocabulary& vocabulary);

}  // namespace wp::shape
