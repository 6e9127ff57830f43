#include "search/landmarks.hpp"

#include <algorithm>

namespace wp::search {

Landmarks::Landmarks(const Task& task) : task_(task), meets_(task.program.points.size()) {
  const std::vector<Point>& points = task.program.points;
  std::vector<bool> entered(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (const PointId next : successors(points[i])) {
      if (index(next) <= i) continue;
      if (entered[index(next)]) meets_[index(next)] = true;
      entered[index(next)] = true;
    }
  }
  for (const Loop& loop : task.program.loops) {
    // Goals that skip a loop pass its head, so branches that rejoin there must meet at its exit.
    const Point& head = task.program.at(loop.head);
    if (meets_[index(loop.head)] && std::holds_alternative<command::Branch>(head.command))
      meets_[index(head.otherwise)] = true;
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
