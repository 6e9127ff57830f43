// trace/descent.hpp: the infinite-descent check, on a graph with slopes. It knows no logic.
//
// Each vertex has measures, which range over a well-founded order. The graph descends if every infinite
// path has a tail along which some trace of measures never grows and shrinks infinitely often.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "support/budget.hpp"

namespace wp::trace {

// Measure `to` of the edge's target is at most, or if strict below, measure `from` of its source.
struct Slope {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  bool strict = false;
  bool operator==(const Slope&) const = default;
};

struct Edge {
  std::uint32_t source = 0;
  std::uint32_t target = 0;
  std::vector<Slope> slopes;
};

struct Graph {
  std::vector<std::uint32_t> measure_counts;  // One entry per vertex.
  std::vector<Edge> edges;                    // Parallel edges and self-loops are allowed.
};

// Indices into Graph::edges. Going round `cycle` for ever descends nowhere. `stem` leads to it from
// vertex 0, and is empty if the cycle starts there or cannot be reached from there.
struct Lasso {
  std::vector<std::uint32_t> stem;
  std::vector<std::uint32_t> cycle;
};

// Sound and complete, over all infinite paths, reachable from vertex 0 or not. Nothing means it descends.
std::optional<Lasso> find_lasso(const Graph& graph, Budget& budget);

// The strongly connected component of each vertex, numbered from 0.
std::vector<std::uint32_t> components(const Graph& graph);

}  // namespace wp::trace
