// trace/closure.hpp: the complete test for infinite descent, for what the cheap tests leave.
//
// By Ramsey's theorem a graph descends if each of its cycles, simple or not, descends when repeated. The
// slopes along cycles are finitely many, and a cycle with more slopes than another descends if that does.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "trace/descent.hpp"

namespace wp::trace {

// A cycle of these edges that does not descend, if there is one.
std::optional<std::vector<std::uint32_t>> find_flat_cycle(const Graph& graph,
                                                          std::span<const std::uint32_t> edges,
                                                          Budget& budget);

}  // namespace wp::trace
