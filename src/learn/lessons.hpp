// learn/lessons.hpp: predicates for the structures that a program builds, learned from random runs of it.
#pragma once

#include <map>

#include "program/flow_graph.hpp"
#include "program/task.hpp"
#include "smt/solver.hpp"

namespace wp::learn {

// How closely the learner looks.
enum class Sight : std::uint8_t {
  pointers,  // Any part may be absent, and integers do not count.
  patterns,  // Also where a structure may end, and which of the program's tests its integers pass.
  runs,      // As for pointers, but with a predicate for each way in which a cell passes the tests.
};

// Parts that lie deep in a structure may show only in more and longer runs.
enum class Effort : std::uint8_t { usual, thorough };

// What random runs of a task show at each loop's head, and at each procedure's entry and exit.
struct Lessons {
  std::vector<Predicate> predicates;
  // Those with patterns leave out what the pointers alone show.
  std::map<std::pair<Sight, PointId>, std::vector<PredId>> seen_at;

  // Those seen at the point, or else all.
  std::vector<PredId> near(PointId point, Sight sight) const;
};
// The predicates are numbered after `defined`. Those of the task, and `earlier` ones, are not defined again.
Lessons learn_from_runs(const Task& task, const FlowGraph& graph, const Definitions& defined,
                        std::vector<PredId> earlier, Effort effort, smt::Solver& solver, Budget& budget);

}  // namespace wp::learn
