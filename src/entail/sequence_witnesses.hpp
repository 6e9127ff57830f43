// entail/sequence_witnesses.hpp: values for the sequence existentials of a match.
#pragma once

#include "entail/witnesses.hpp"

namespace wp::entail {

// As find_witnesses, where the unknowns or the wanted facts have sequences. `known` holds the facts.
Witnesses find_sequence_witnesses(std::span<const Var> unknowns, std::span<const Fact> wanted,
                                  const std::vector<Fact>& facts, const linear::System& known,
                                  smt::Solver& solver, Budget& budget);

}  // namespace wp::entail
