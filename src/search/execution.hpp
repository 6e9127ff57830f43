// search/execution.hpp: one attempt: run the program forward on symbolic heaps until every path is closed.
#pragma once

#include <map>
#include <memory>

#include "search/prover.hpp"
#include "search/strategy.hpp"
#include "search/workspace.hpp"

namespace wp::search {

// Facts to split on at a loop's head, so that each phase of the loop has cycles of its own.
using Phases = std::map<PointId, std::vector<Fact>>;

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
  // All three must outlive the attempt.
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
