// search/cursors.hpp: the variables whose cells a run may still look at.
#pragma once

#include "program/flow_graph.hpp"
#include "program/task.hpp"

namespace wp::search {

class Cursors {
 public:
  Cursors(const Task& task, const FlowGraph& graph);  // The graph must outlive it.

  // False for a variable that only the postcondition still names, as the root of a predicate.
  bool has(Var var, PointId point) const;

 private:
  const FlowGraph& graph_;
  std::vector<FlowGraph::Rank> ends_;  // For each variable, the rank after its last read.
};

}  // namespace wp::search
