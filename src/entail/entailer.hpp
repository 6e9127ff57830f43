// entail/entailer.hpp: cyclic proofs of entailments.
//
// A goal closes when the matcher finds a disjunct of the conclusion. Until then it is split into cases, or
// unfolded for an induction: the goal becomes a hypothesis for the smaller heaps below it.
#pragma once

#include "entail/lemmas.hpp"

namespace wp::entail {

// The node's heap must be simplified. Each goal is taken from `goals_left`. A failure leaves the node open.
// Unless they are asked for, the lemmas of relations.hpp come in only once a plain induction has failed.
bool prove_entailment(NodeId node, Lemmas& lemmas, std::size_t& goals_left, bool with_relations = false);
// The same, but all the goals count as used once it has taken so many steps.
bool prove_within(std::uint64_t steps, NodeId node, Lemmas& lemmas, std::size_t& goals_left);
// The same, with folds alone.
bool close_by_match(NodeId node, Lemmas& lemmas);

bool has_data(const Heap& heap);  // Whether some call has an integer argument.

}  // namespace wp::entail
