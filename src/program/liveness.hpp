// program/liveness.hpp: which variables may still be read, by a command, a hint or the postcondition.
#pragma once

#include <span>
#include <vector>

#include "program/task.hpp"
#include "support/budget.hpp"

namespace wp {

class Liveness {
 public:
  Liveness(const Task& task, Budget& budget);
  std::span<const Var> at(PointId point) const { return live_[index(point)]; }  // Sorted.
  bool is_live(PointId point, Var var) const;

 private:
  std::vector<std::vector<Var>> live_;
};

}  // namespace wp
