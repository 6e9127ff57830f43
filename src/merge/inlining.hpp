// merge/inlining.hpp: a program with each call replaced by a copy of the callee's body.
#pragma once

#include "program/task.hpp"

namespace wp::merge {

// A Call stays, and stands for a cut, where it would be one recursive call more than `most_recursions`. The
// task's own variables keep their numbers. Throws TooLarge past `most_points`.
Task without_calls(const Task& task, std::uint64_t most_recursions, std::uint64_t most_points);

}  // namespace wp::merge
