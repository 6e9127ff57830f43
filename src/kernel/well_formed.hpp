// kernel/well_formed.hpp: what the rules take for granted about a proof's data. Each check throws Refusal.
#pragma once

#include "kernel/proof.hpp"
#include "program/task.hpp"

namespace wp::kernel {

// The definitions and postconditions extend the task's; they and the conclusions are well sorted and properly
// scoped.
void check_tables(const Task& task, const Proof& proof);

// Every index of the node is in range, and every term is well sorted and of a kind allowed in its place.
void check_node_data(const Task& task, const Proof& proof, const Node& node);

// A node that has two parents, or lies on a cycle of premises that are not back-links.
std::optional<NodeId> find_tangle(const Proof& proof);

}  // namespace wp::kernel
