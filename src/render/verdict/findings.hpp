// render/verdict/findings.hpp: the sentence that says what went wrong, for a fault, an endless run or a stuck
// proof.
#pragma once

#include "render/verdict/summary.hpp"

namespace wp::render {

Finding finding_of(const Task& task, const interpret::Replayed& run);
Finding finding_of(const Task& task, const Obstacle& obstacle);

}  // namespace wp::render
