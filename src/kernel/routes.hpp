// kernel/routes.hpp: the cycles of a proof, cut into paths from one companion to the next.
//
// Nodes form a forest apart from back-links and uses of lemmas, so every cycle passes a companion, and only
// companions need measures.
#pragma once

#include <vector>

#include "kernel/flow.hpp"
#include "support/budget.hpp"

namespace wp::kernel {

using Flows = std::vector<std::vector<Flow>>;  // The edges out of each node.

struct Route {
  NodeId source{};
  std::vector<const Flow*> steps;  // Never empty. They point into the Flows.
  std::uint32_t component = 0;

  NodeId target() const { return steps.back()->target; }
  NodeId node_before(std::size_t step) const { return step == 0 ? source : steps[step - 1]->target; }
};

// Only routes that lie on a cycle. The proof must have no tangle.
std::vector<Route> routes_of(const Proof& proof, const Flows& flows, Budget& budget);

}  // namespace wp::kernel
