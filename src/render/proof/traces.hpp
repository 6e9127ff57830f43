// render/proof/traces.hpp: the slopes that the kernel derived between companions, followed node by node.
//
// The kernel says that a measure falls over a whole passage. To draw that, we follow its atoms back from the
// passage's end, and pick out the inferences that account for the fall.
#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "kernel/certify.hpp"
#include "render/proof/proof_view.hpp"

namespace wp::render {

struct Trace {
  std::vector<std::vector<kernel::AtomIndex>> atoms;  // For each node shown of the passage, those measured.
  std::vector<std::size_t> descents;                  // It falls between these positions and the next.
};

Trace trace_along(const ProofView& view, const kernel::Passage& passage, const trace::Slope& slope);

using ProofEdges = std::set<std::pair<NodeId, NodeId>>;
ProofEdges progress_edges(const ProofView& view, const kernel::Theorem& theorem);

// "the height of ls^1(x, nil)", "n - i". `measure` is an index as in a Passage's slopes.
std::string measure_text(const ProofView& view, NodeId companion, std::size_t measure);

}  // namespace wp::render
