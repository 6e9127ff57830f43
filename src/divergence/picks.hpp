// divergence/picks.hpp: guesses which value each `x := *` must take, round after round, to keep a lap going.
#pragma once

#include "interpret/witness.hpp"
#include "program/task.hpp"
#include "support/budget.hpp"

namespace wp::divergence {

using Picks = std::vector<interpret::ending::Recurs::Pick>;

// For the witness's last lap, which begins after `stem` steps: each value just passes the next test that
// compares it with other variables. That test may be in the next lap.
Picks picks_in(const Program& program, const interpret::Witness& witness, std::uint64_t stem, Budget& budget);

}  // namespace wp::divergence
