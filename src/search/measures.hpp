// search/measures.hpp: giving a finished proof's companions measures with which every cycle descends.
//
// Within a component, a measure that never grows explains the edges along which it shrinks. The cycles that
// avoid those edges get further measures, so the order is lexicographic.
#pragma once

#include <optional>

#include "kernel/proof.hpp"
#include "linear/form.hpp"
#include "program/task.hpp"
#include "smt/solver.hpp"

namespace wp::search {

struct Stall {
  std::vector<kernel::NodeId> cycle;
  std::vector<linear::Form> falling_terms;  // They fall along the cycle, but not towards a bound.
};

// Safety needs measures for the entailments only. On a stall the measures still suffice for safety.
std::optional<Stall> add_measures(kernel::Proof& proof, const Task& task, smt::Solver& solver,
                                  Budget& budget);

}  // namespace wp::search
