// entail/witnesses.hpp: values for the integer existentials of a match.
#pragma once

#include <map>

#include "linear/system.hpp"
#include "smt/solver.hpp"

namespace wp::entail {

using Witnesses = std::map<Var, Expr>;

// A value for every unknown: what an equation demands, or else the tightest bound. The caller must still
// check the wanted facts.
Witnesses find_witnesses(std::span<const Var> unknowns, std::span<const Fact> wanted,
                         const linear::System& known);
Fact with_witnesses(const Fact& fact, const Witnesses& values);

// `known` holds the facts. The solver is asked only if they or the goal are beyond it.
bool follows(const Fact& goal, const std::vector<Fact>& facts, const linear::System& known,
             smt::Solver& solver, Budget& budget);

}  // namespace wp::entail
