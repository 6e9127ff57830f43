// divergence/from_start.hpp: guesses that a run is confined from its very start.
//
// That needs no run to the loop in which it is caught, and the shortest such run may have millions of steps.
#pragma once

#include <optional>

#include "symbolic/executor.hpp"

namespace wp::divergence {

// The guesses differ in how the last few `*` before `end` come out. They are numbered from 0.
inline constexpr std::size_t kGuessesFromTheStart = 21;
std::optional<interpret::Replayed> confined_from_start(const symbolic::Executor& executor,
                                                       symbolic::Path start, PointId end, std::size_t guess);

}  // namespace wp::divergence
