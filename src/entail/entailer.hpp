// entail/entailer.hpp: cyclic proofs of entailments.
//
// A goal closes when the matcher finds a disjunct of the conclusion. Until then it is split into cases, or
// unfolded for an induction: the goal becomes a hypothesis for the smaller heaps below it.
#pragma once

#include "entail/lemmas.hpp"

namespace wp::entail {

// The node's heap must be simplified. Gives up after so many goals, and then leaves the node open.
bool prove_entailment(NodeId node, Lemmas& lemmas, std::size_t most_goals);

}  // namespace wp::entail
