// shape/counting.hpp: twins of predicates that carry their number of cells as a last argument.
// A derived one that holds other structures counts only their cells.
#pragma once

#include <map>

#include "shape/segments.hpp"

namespace wp::shape {

using Twins = std::map<PredId, PredId>;

// Such as a learned work list of trees, which grows as the work shrinks.
bool only_holds_others(PredId id, const Vocabulary& vocabulary);

// Defines it on first use, with those of the predicates that it calls.
PredId counted_twin(PredId predicate, Twins& twins, Vocabulary& vocabulary);

// P(a) |- counted(a, n') * n' >= 0, with n' in each place where the sorts allow it.
// The atom is over parameters and nil, and the nils are left out of `counted`.
std::vector<Claim> counting_claims(const Atom& plain, PredId counted, const Vocabulary& vocabulary);

}  // namespace wp::shape
