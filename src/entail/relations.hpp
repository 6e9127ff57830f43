// entail/relations.hpp: solving for the integers of a lemma whose shape is known.
//
// Small instances of the premise are matched with the conclusion. Each match needs some facts, and what all
// of them have in common becomes the lemma's side condition. The result is a guess, and must be proved.
#pragma once

#include "entail/lemmas.hpp"

namespace wp::entail {

// The claim has no facts, and a parameter of its own at each integer argument. Nothing if no linear
// condition fits the instances.
std::optional<shape::Claim> with_relations(shape::Claim claim, Lemmas& lemmas);

}  // namespace wp::entail
