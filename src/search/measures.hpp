// search/measures.hpp: giving a finished proof's companions measures with which every cycle descends.
//
// Within a component, a measure that never grows explains the edges along which it shrinks. The cycles that
// avoid those edges get further measures, so the order is lexicographic.
#pragma once

#include <optional>

#include "kernel/proof.hpp"

#include "program/task.hpp"
#include "smt/solver.hpp"

namespace wp::search {

struct Stall {
  std::vector<kernel::NodeId> cycle;
  // Facts that could tell phases of the loop apart: that a term which falls for ever is not yet negative, and
  // the tests on which the loop branches.
  std::vector<Fact> turning_points;
  std::vector<Fact> tests;
};

// Safety needs measures for the entailments only. On a stall the measures still suffice for safety.
std::optional<Stall> add_measures(kernel::Proof& proof, const Task& task, smt::Solver& solver,
                                  Budget& budget);

}  // namespace wp::search
