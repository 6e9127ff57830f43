// search/landmarks.hpp: the places in a program where paths meet, and what its loops assign.
#pragma once

#include <vector>

#include "program/task.hpp"

namespace wp::search {

class Landmarks {
 public:
  explicit Landmarks(const Task& task);

  const Loop* loop_at(PointId head) const;  // Null if the point is not the head of a loop.
  bool is_meeting_point(PointId point) const { return meets_[index(point)]; }
  std::vector<Var> assigned_in(const Loop& loop) const;  // Sorted.

 private:
  const Task& task_;
  std::vector<bool> meets_;
};

}  // namespace wp::search
