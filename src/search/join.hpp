// search/join.hpp: one heap that follows from each of two.
#pragma once

#include "search/folding.hpp"
#include "search/workspace.hpp"

namespace wp::search {

// Without a folder, only heaps of one shape are joined. Repeated joins with the result as `older` settle.
std::optional<Heap> join(const Heap& older, const Heap& newer, PointId point, Folder* folder,
                         const Strategy& strategy, Workspace& workspace);

}  // namespace wp::search
