// shape/counting.hpp: twins of the user's predicates that carry their number of cells as a last argument.
#pragma once

#include "shape/segments.hpp"

namespace wp::shape {

// Defines a twin for each of the user's predicates, in the same order, and returns the first.
PredId define_counted_twins(Vocabulary& vocabulary);

// P(a) |- counted(a, n') * n' >= 0, with n' in each place where the sorts allow it.
// The atom is over parameters and nil, and the nils are left out of `counted`.
std::vector<Claim> counting_claims(const Atom& plain, PredId counted, const Vocabulary& vocabulary);

}  // namespace wp::shape
