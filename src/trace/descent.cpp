#include "trace/descent.hpp"

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "trace/closure.hpp"

namespace wp::trace {
namespace {

using EdgeNumbers = std::vector<std::uint32_t>;
using Arcs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

std::vector<std::uint32_t> component_numbers(const Arcs& arcs, std::size_t vertices) {
  const boost::compressed_sparse_row_graph<> graph(boost::edges_are_unsorted_multi_pass, arcs.begin(),
                                                   arcs.end(), vertices);
  std::vector<std::uint32_t> numbers(vertices);
  boost::strong_components(
      graph, boost::make_iterator_property_map(numbers.begin(), get(boost::vertex_index, graph)));
  return numbers;
}

// The edges of each strongly connected component that these edges form. Every infinite path ends in one.
std::vector<EdgeNumbers> cyclic_parts(const Graph& graph, const EdgeNumbers& edges) {
  std::unordered_map<std::uint32_t, std::uint32_t> local;  // So that a small part of a large graph is cheap.
  const auto renumbered = [&](std::uint32_t vertex) {
    return local.try_emplace(vertex, static_cast<std::uint32_t>(local.size())).first->second;
  };
  Arcs arcs;
  for (const std::uint32_t number : edges) {
    const std::uint32_t source = renumbered(graph.edges[number].source);
    arcs.emplace_back(source, renumbered(graph.edges[number].target));
  }
  const std::vector<std::uint32_t> component = component_numbers(arcs, local.size());
  std::vector<EdgeNumbers> parts(local.size());
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (component[arcs[i].first] == component[arcs[i].second])
      parts[component[arcs[i].first]].push_back(edges[i]);
  }
  std::erase_if(parts, [](const EdgeNumbers& part) { return part.empty(); });
  return parts;
}

// The cheap test. Take measure `position` of each vertex, or its last if it has too few. If no edge lets
// these grow, a path that takes the edges that shrink them infinitely often descends, so those edges can go.
bool drop_shrinking_edges(const Graph& graph, EdgeNumbers& part, std::uint32_t position, Budget& budget) {
  const auto chosen = [&](std::uint32_t vertex) {
    return std::min(position + 1, graph.measure_counts[vertex]) - 1;
  };
  EdgeNumbers level;
  for (const std::uint32_t number : part) {
    const Edge& edge = graph.edges[number];
    budget.spend(1 + edge.slopes.size() / 256);
    const auto has = [&](bool strict) {
      return std::ranges::count(edge.slopes, Slope{chosen(edge.source), chosen(edge.target), strict}) != 0;
    };
    if (has(true)) continue;
    if (!has(false)) return false;
    level.push_back(number);
  }
  return std::exchange(part, level).size() > level.size();
}

bool simplify(const Graph& graph, EdgeNumbers& part, Budget& budget) {
  std::uint32_t most = 0;
  for (const std::uint32_t number : part)
    most = std::max(most, graph.measure_counts[graph.edges[number].source]);
  bool dropped = false;
  for (std::uint32_t position = 0; position < most && !part.empty(); ++position) {
    dropped = drop_shrinking_edges(graph, part, position, budget) || dropped;
  }
  return dropped;
}

// Turns the cycle so that it starts nearest to vertex 0, and adds a shortest way there.
Lasso with_stem(const Graph& graph, EdgeNumbers cycle) {
  std::vector<EdgeNumbers> leaving(graph.measure_counts.size());
  for (std::uint32_t number = 0; number < graph.edges.size(); ++number) {
    leaving[graph.edges[number].source].push_back(number);
  }
  std::unordered_map<std::uint32_t, std::ptrdiff_t> place;
  for (std::ptrdiff_t i = 0; const std::uint32_t number : cycle)
    place.emplace(graph.edges[number].source, i++);
  std::unordered_map<std::uint32_t, std::uint32_t> reached_by;
  std::vector<std::uint32_t> queue{0};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    if (place.contains(queue[next])) {
      std::rotate(cycle.begin(), cycle.begin() + place[queue[next]], cycle.end());
      EdgeNumbers stem;
      for (std::uint32_t at = queue[next]; at != 0; at = graph.edges[stem.back()].source) {
        stem.push_back(reached_by[at]);
      }
      return {{stem.rbegin(), stem.rend()}, std::move(cycle)};
    }
    for (const std::uint32_t number : leaving[queue[next]]) {
      const std::uint32_t target = graph.edges[number].target;
      if (target != 0 && reached_by.emplace(target, number).second) queue.push_back(target);
    }
  }
  return {{}, std::move(cycle)};
}

}  // namespace

std::optional<Lasso> find_lasso(const Graph& graph, Budget& budget) {
  if (graph.edges.empty()) return std::nullopt;
  EdgeNumbers all(graph.edges.size());
  std::iota(all.begin(), all.end(), 0);
  for (std::vector<EdgeNumbers> parts = cyclic_parts(graph, all); !parts.empty();) {
    EdgeNumbers part = std::move(parts.back());
    parts.pop_back();
    budget.spend(part.size());
    if (simplify(graph, part, budget)) {
      if (!part.empty()) std::ranges::move(cyclic_parts(graph, part), std::back_inserter(parts));
    } else if (auto cycle = find_flat_cycle(graph, part, budget)) {
      return with_stem(graph, std::move(*cycle));
    }
  }
  return std::nullopt;
}

std::vector<std::uint32_t> components(const Graph& graph) {
  Arcs arcs;
  for (const Edge& edge : graph.edges) arcs.emplace_back(edge.source, edge.target);
  return component_numbers(arcs, graph.measure_counts.size());
}

}  // namespace wp::trace
