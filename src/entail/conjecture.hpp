// entail/conjecture.hpp: guessing lemmas of the forms P |- Q and P * R |- Q. A guess may be false.
#pragma once

#include "entail/lemmas.hpp"

namespace wp::entail {

// The pivot's arguments are its own parameters, or nil.
std::vector<Clause> conjecture(const Atom& pivot, PredId goal, Lemmas& lemmas);

}  // namespace wp::entail
