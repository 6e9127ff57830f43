// kernel/tracking.hpp: that no run of a checked proof loses a cell, which `track cells` claims.
//
// A cell that no variable leads to stays lost. So it is enough to look where a run ends, and at each
// back-link, which every endless run passes again and again.
#pragma once

#include <optional>

#include "kernel/proof.hpp"
#include "program/liveness.hpp"
#include "support/budget.hpp"

namespace wp::kernel {

// A node at which that is not shown. Each node must have been checked, and none may have dropped a cell.
std::optional<NodeId> find_loss(const Task& task, const Proof& proof, const Liveness& liveness,
                                Budget& budget);

}  // namespace wp::kernel
