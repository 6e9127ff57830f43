// search/component.hpp: routes that all lie on cycles through one another.
#pragma once

#include <vector>

#include "kernel/routes.hpp"

namespace wp::search {

struct Component {
  struct Edge {
    const kernel::Route* route = nullptr;
    std::uint32_t source = 0;  // Positions in `companions`.
    std::uint32_t target = 0;
  };
  std::vector<kernel::NodeId> companions;  // Sorted.
  std::vector<Edge> edges;

  // What is left to explain if these edges descend.
  std::vector<Component> without(const std::vector<bool>& descends) const;
  std::vector<const Edge*> some_cycle() const;
};

std::vector<Component> components_of(const std::vector<const kernel::Route*>& routes);
std::size_t edge_count(const std::vector<Component>& components);

// One measure for each companion. None grows along any edge of the component.
struct Ranking {
  std::vector<kernel::Measure> measures;
  std::vector<Component> rest;  // The cycles along which they need not shrink.
};

}  // namespace wp::search
