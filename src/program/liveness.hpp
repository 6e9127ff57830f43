// program/liveness.hpp: which variables may still be read, by a command, a hint or the postcondition.
#pragma once

#include <span>
#include <vector>

#include "program/task.hpp"
#include "support/budget.hpp"

namespace wp {

class Liveness {
 public:
  // A read is idle if it only feeds variables on which no test, cell or formula ever depends, as in
  // `calls := calls + 1` where nothing else reads `calls`.
  enum class IdleReads : std::uint8_t { count, ignore };

  Liveness(const Task& task, Budget& budget, IdleReads idle_reads = IdleReads::count);
  std::span<const Var> at(PointId point) const { return live_[index(point)]; }  // Sorted.
  bool is_live(PointId point, Var var) const;

 private:
  std::vector<std::vector<Var>> live_;
};

}  // namespace wp
