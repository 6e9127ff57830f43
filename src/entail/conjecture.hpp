// entail/conjecture.hpp: guessing lemmas of the forms P |- Q and P * R |- Q. A guess may be false.
#pragma once

#include "entail/lemmas.hpp"

namespace wp::entail {

// The pivot's arguments are its own parameters, or nil.
std::vector<Clause> conjecture(const Atom& pivot, PredId goal, Lemmas& lemmas);
// Those whose shape is guessed first, and whose integers are then solved for.
std::vector<Clause> conjecture_with_relations(const Atom& pivot, PredId goal, Lemmas& lemmas);
// Concatenation read backwards: P is a base case, or a shorter P and then a base case.
std::optional<shape::Claim> conjecture_last_part(PredId predicate, Lemmas& lemmas);

}  // namespace wp::entail
