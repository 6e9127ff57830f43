// verify/broken_hint.hpp: telling a hint that is false from one that was only not proved.
#pragma once

#include "obstacle/obstacle.hpp"
#include "program/task.hpp"
#include "smt/solver.hpp"
#include "support/budget.hpp"

namespace wp::verify {

// If the obstacle is a hint, and a run reaches its loop in a state that breaks it, records that state.
void look_for_breach(Obstacle& obstacle, const Task& task, smt::Solver& solver, Budget& budget);

}  // namespace wp::verify
