#include "search/component.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "trace/descent.hpp"

namespace wp::search {

std::vector<Component> components_of(const std::vector<const kernel::Route*>& routes) {
  std::vector<kernel::NodeId> nodes;
  for (const kernel::Route* route : routes) nodes.insert(nodes.end(), {route->source, route->target()});
  std::ranges::sort(nodes);
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  const auto vertex = [&](kernel::NodeId node) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(nodes, node) - nodes.begin());
  };
  trace::Graph graph{std::vector<std::uint32_t>(nodes.size())};
  for (const kernel::Route* route : routes)
    graph.edges.push_back({vertex(route->source), vertex(route->target())});
  const std::vector<std::uint32_t> numbers =
      routes.empty() ? std::vector<std::uint32_t>() : trace::components(graph);

  std::vector<Component> components(nodes.size());
  std::vector<std::uint32_t> positions(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    positions[i] = static_cast<std::uint32_t>(components[numbers[i]].companions.size());
    components[numbers[i]].companions.push_back(nodes[i]);
  }
  for (std::size_t i = 0; i < routes.size(); ++i) {
    const trace::Edge& edge = graph.edges[i];
    if (numbers[edge.source] != numbers[edge.target]) continue;
    components[numbers[edge.source]].edges.push_back(
        {routes[i], positions[edge.source], positions[edge.target]});
  }
  std::erase_if(components, [](const Component& component) { return component.edges.empty(); });
  return components;
}

std::size_t edge_count(const std::vector<Component>& components) {
  std::size_t count = 0;
  for (const Component& component : components) count += component.edges.size();
  return count;
}

std::vector<Component> Component::without(const std::vector<bool>& descends) const {
  std::vector<const kernel::Route*> routes;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (!descends[i]) routes.push_back(edges[i].route);
  }
  return components_of(routes);
}

std::vector<const Component::Edge*> Component::some_cycle() const {
  std::vector<const Edge*> first_out(companions.size());
  for (const Edge& edge : std::views::reverse(edges)) first_out[edge.source] = &edge;
  std::vector<bool> seen(companions.size());
  std::uint32_t at = 0;
  for (; !seen[at]; at = first_out[at]->target) seen[at] = true;
  std::vector<const Edge*> cycle{first_out[at]};
  while (cycle.back()->target != at) cycle.push_back(first_out[cycle.back()->target]);
  std::ranges::rotate(cycle, std::ranges::min_element(cycle, {}, &Edge::source));
  return cycle;
}

}  // namespace wp::search
