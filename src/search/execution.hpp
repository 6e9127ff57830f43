// search/execution.hpp: one attempt: run the program forward on symbolic heaps until every path is closed.
#pragma once

#include <memory>

#include "search/meetings.hpp"

namespace wp::search {

struct Stuck {
  Obstacle::Kind kind = Obstacle::Kind::possible_fault;
  PointId point{};
  kernel::NodeId node{};
};

struct Execution {
  kernel::NodeId root{};
  std::optional<Stuck> stuck;  // Without it every goal is closed, though no cycle has been checked.
  bool has_forgotten = false;  // If not, a strategy that remembers more would fare no better.
};

class Attempt {
 public:
  // The first two must outlive the attempt.
  Attempt(Workspace& workspace, const Strategy& strategy, const Phases& phases);
  Attempt(const Attempt&) = delete;
  Attempt& operator=(const Attempt&) = delete;
  ~Attempt();

  // Goes on for about this many steps. Nothing means that it has not ended yet.
  std::optional<Execution> run(std::uint64_t steps);
  Execution abandon();

 private:
  class Executor;
  std::unique_ptr<Executor> executor_;
};

}  // namespace wp::search
