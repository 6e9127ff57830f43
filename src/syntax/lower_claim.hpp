// syntax/lower_claim.hpp: a specification as the thing to prove, and a contract as advice for its callers.
#pragma once

#include "syntax/frame.hpp"

namespace wp::syntax {

Specification lower_specification(const Claim& claim, const Checked& file);

// Those with a postcondition, over the variables of the callee that has this frame.
std::vector<Contract> lower_contracts(const Frame& frame, const Checked& file);
std::vector<OfferedMeasure> lower_measures(const Frame& frame, const Checked& file);  // Of a procedure.
// Those that the claim's proof may use: all, or for a lemma the earlier ones.
std::vector<StatedLemma> lower_lemmas(const Claim& claim, const Checked& file);

}  // namespace wp::syntax
