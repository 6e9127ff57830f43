// search/states.hpp: the heaps from which the search has gone on at each meeting point, and links to them.
//
// A state is the root of a tree of its own, and every goal that arrives closes by a back-link, the first one
// too. So a more general state can take the place of an earlier one, whose whole tree then falls away.
#pragma once

#include <deque>
#include <map>

#include "search/abstraction.hpp"
#include "search/workspace.hpp"

namespace wp::search {

struct State {
  NodeId node{};
  entail::Clause pattern;
  bool is_entry = false;  // It sums up goals that came from before its loop.
  std::vector<Fact> phase;
  State* successor = nullptr;  // The state that took its place.
  std::vector<std::pair<NodeId, const State*>>
      arrivals;  // Each goal that links here, and whose tree it is in.
};

// An open goal at a meeting point.
struct Arrival {
  NodeId node{};
  PointId point{};
  const State* source = nullptr;
  bool is_entry = false;
  std::vector<Fact> phase;  // Facts of the goal that its state must keep.
};

class States {
 public:
  States(Workspace& workspace, Abstraction& abstraction, const Strategy& strategy)
      : workspace_(workspace),
        derivation_(workspace.derivation),
        abstraction_(abstraction),
        strategy_(strategy) {}

  // Closes the goal if a state subsumes it.
  bool link(const Arrival& arrival, bool allows_folding);
  // Closes the goal by a link to a new state, which may be more general. The search must go on from there.
  State& admit(const Arrival& arrival, bool generalises);
  // As admit(), with a state that the caller made. Null if the goal does not entail it.
  State* admit_as(const Arrival& arrival, Heap heap);

  std::size_t count_at(PointId point) { return live_[point].size(); }
  // Links past the states that were replaced, where that can be done in one step.
  void shorten_links();

 private:
  bool link_to(NodeId node, const State& state, bool allows_folding);
  State& add(Heap heap, const Arrival& arrival);
  State& admit_unchanged(const Arrival& arrival, NodeId node);
  State* join_with_earlier(const Arrival& arrival, NodeId node);
  void retire_instances(State& general, PointId point);

  Workspace& workspace_;
  entail::Derivation& derivation_;
  Abstraction& abstraction_;
  const Strategy& strategy_;
  std::deque<State> states_;
  std::map<PointId, std::vector<State*>> live_;
};

}  // namespace wp::search
