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
  // Whether the run ends here, and nothing is left to show.
  bool is_final(PointId point) const;
  std::vector<Var> assigned_in(const Loop& loop) const;  // Sorted.
  // The innermost loop that holds both points, or null.
  const Loop* loop_around(PointId first, PointId last) const;

 private:
  const Task& task_;
  std::vector<bool> meets_;
};

}  // namespace wp::search
