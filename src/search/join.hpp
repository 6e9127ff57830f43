// search/join.hpp: one heap that follows from each of two.
#pragma once

#include "search/folding.hpp"
#include "search/workspace.hpp"

namespace wp::search {

// Both are heaps of this goal. Without a folder, only heaps of one shape are joined.
std::optional<Heap> join(const Heap& older, const Heap& newer, const kernel::ProgramGoal& goal,
                         Folder* folder, Bounds bounds, Workspace& workspace);

// Whether the program compares one of its integers with a constant, or gives it one.
bool has_tested_integer(const Heap& heap, PointId point, Workspace& workspace);

}  // namespace wp::search
