// abduce/guesses.hpp: completes a guess one needed pointer at a time: with a predicate, with one cell, or as
// nil.
#pragma once

#include "abduce/probe.hpp"

namespace wp::abduce {

// Complete guesses that passed the probe, and that are within no other. Those that cover most come first.
std::vector<Trial> complete_guesses(const Trial& start, const Probe& probe);

}  // namespace wp::abduce
