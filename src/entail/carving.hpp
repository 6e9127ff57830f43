// entail/carving.hpp: cutting lists by their counters into the pieces that a conclusion names.
//
// The sizes of the pieces are chosen first, by arithmetic alone. So a cut after 200 cells costs no more than
// one after two.
#pragma once

#include "entail/lemmas.hpp"

namespace wp::entail {

// The goals that remain. Nothing if no list was cut, and the node may then have any rule.
std::optional<std::vector<NodeId>> carve(NodeId node, const Heap& wanted, Lemmas& lemmas);

// Proves shape::split_at_value.
std::optional<NodeId> prove_splitting(PredId predicate, Lemmas& lemmas);

}  // namespace wp::entail
