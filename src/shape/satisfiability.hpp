// shape/satisfiability.hpp: whether any state satisfies a formula, for the warning about vacuous proofs.
#pragma once

#include "logic/definitions.hpp"
#include "smt/solver.hpp"
#include "support/budget.hpp"

namespace wp::shape {

// Takes a bounded number of steps, and answers `unknown` if they do not suffice. The solver is asked only
// about integer facts. Throws Exhausted.
smt::Answer satisfiability(const Formula& formula, const Definitions& definitions, smt::Solver& solver,
                           Budget& budget);

}  // namespace wp::shape
