#include "kernel/routes.hpp"

#include <algorithm>
#include <ranges>

#include "trace/descent.hpp"

namespace wp::kernel {
namespace {

std::vector<bool> companions_of(const Proof& proof, const Flows& flows) {
  std::vector<bool> companion(flows.size());
  for (std::size_t i = 0; i < flows.size(); ++i) {
    // A proof may use only some cases of a contract, and so lack the links that made a node a companion.
    const auto* goal = std::get_if<ProgramGoal>(&proof.nodes[i].goal);
    if (goal != nullptr && goal->postcondition != kOwnPostcondition && !proof.nodes[i].measures.empty())
      companion[i] = true;
    for (const Flow& flow : flows[i]) {
      if (flow.to_lemma || std::holds_alternative<rule::Backlink>(proof.nodes[i].rule)) {
        companion[index(flow.target)] = true;
      }
    }
  }
  return companion;
}

// A node that is no companion has one edge into it, so this walks a tree.
void add_routes_from(NodeId source, const Flows& flows, const std::vector<bool>& companion,
                     std::vector<Route>& routes, Budget& budget) {
  std::vector<std::pair<const Flow*, std::size_t>> pending;  // A step, and how many come before it.
  std::vector<const Flow*> steps;
  const auto leave = [&](NodeId node) {
    const std::vector<Flow>& out = flows[index(node)];
    for (const Flow& flow : std::views::reverse(out)) pending.emplace_back(&flow, steps.size());
  };
  leave(source);
  while (!pending.empty()) {
    const auto [flow, depth] = pending.back();
    pending.pop_back();
    steps.resize(depth);
    steps.push_back(flow);
    if (companion[index(flow->target)]) {
      routes.push_back({source, steps});
      budget.spend(1 + steps.size() / 16);
    } else {
      leave(flow->target);
    }
  }
}

}  // namespace

std::vector<Route> routes_of(const Proof& proof, const Flows& flows, Budget& budget) {
  const std::vector<bool> companion = companions_of(proof, flows);
  std::vector<Route> routes;
  std::vector<std::uint32_t> vertex(flows.size());
  trace::Graph graph;
  for (std::size_t i = 0; i < flows.size(); ++i) {
    if (!companion[i]) continue;
    vertex[i] = static_cast<std::uint32_t>(graph.measure_counts.size());
    graph.measure_counts.push_back(0);
    add_routes_from(id_at<NodeId>(i), flows, companion, routes, budget);
  }
  if (routes.empty()) return routes;
  for (const Route& route : routes) {
    graph.edges.push_back({vertex[index(route.source)], vertex[index(route.target())], {}});
  }
  const std::vector<std::uint32_t> component = trace::components(graph);
  for (Route& route : routes) route.component = component[vertex[index(route.source)]];
  std::erase_if(routes, [&](const Route& route) {
    return component[vertex[index(route.target())]] != route.component;
  });
  return routes;
}

}  // namespace wp::kernel
