#include "search/landmarks.hpp"

#include <algorithm>

namespace wp::search {

Landmarks::Landmarks(const Task& task) : task_(task), meets_(task.program.points.size()) {
  std::vector<bool> entered(meets_.size());
  for (const Point& point : task.program.points) {
    for (const PointId next : successors(point)) {
      if (entered[index(next)]) meets_[index(next)] = true;
      entered[index(next)] = true;
    }
  }
  for (const Loop& loop : task.program.loops) meets_[index(loop.head)] = true;
}

const Loop* Landmarks::loop_at(PointId head) const {
  const auto place = std::ranges::lower_bound(task_.program.loops, head, {}, &Loop::head);
  return place != task_.program.loops.end() && place->head == head ? &*place : nullptr;
}

std::vector<Var> Landmarks::assigned_in(const Loop& loop) const {
  std::vector<Var> assigned;
  for (std::size_t i = index(loop.head); i < index(loop.end); ++i) {
    if (const std::optional<Var> var = variable_written(task_.program.points[i].command))
      assigned.push_back(*var);
  }
  std::ranges::sort(assigned);
  assigned.erase(std::unique(assigned.begin(), assigned.end()), assigned.end());
  return assigned;
}

}  // namespace wp::search
