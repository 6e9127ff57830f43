// shape/counting.hpp: twins of the user's predicates that carry their number of cells as a last argument.
#pragma once

#include "shape/segments.hpp"

namespace wp::shape {

// Defines a twin for each of the user's predicates, in the same order, and returns the first.
PredId define_counted_twins(Vocabulary& vocabulary);

// P(a) |- twin(a, n') * n' >= 0
Claim has_count(PredId predicate, PredId twin, const Vocabulary& vocabulary);

}  // namespace wp::shape
