// search/states.hpp: the heaps from which the search has gone on at each meeting point, and links to them.
//
// A state is the root of a tree of its own, and every goal that arrives closes by a back-link, the first one
// too. So a more general state can take the place of an earlier one, whose whole tree then falls away.
#pragma once

#include <deque>
#include <map>

#include "search/sites.hpp"

namespace wp::search {

struct State {
  NodeId node{};
  entail::Clause pattern;
  bool is_entry = false;  // It sums up goals that came from before its loop.
  std::vector<Fact> phase;
  bool is_retired = false;  // The proof no longer needs its tree.
  // Each goal that links here, or to a state whose place it took, and whose tree that goal is in.
  std::vector<std::pair<NodeId, const State*>> arrivals;
};

// An open goal at a meeting point.
struct Arrival {
  NodeId node{};
  PointId point{};
  const State* source = nullptr;
  bool is_entry = false;
  bool is_at_loop = false;
  Site* site = nullptr;
  std::vector<Fact> phase;  // Facts of the goal that its state must keep.
};

class States {
 public:
  explicit States(Workspace& workspace) : workspace_(workspace), derivation_(workspace.derivation) {}

  // Closes the goal if a state subsumes it.
  bool link(const Arrival& arrival, bool allows_folding);
  // Closes the goal by a link to a new state, which may be more general. The search must go on from there.
  State& admit(const Arrival& arrival, bool generalises);
  // As admit(), with a state that the caller made. Null if the goal does not entail it.
  State* admit_as(const Arrival& arrival, Heap heap);

  const std::vector<State*>& at(PointId point) { return live_[point]; }
  // Links past the states that were replaced, where that can be done in one step.
  void shorten_links();

 private:
  bool link_to(NodeId node, const State& state, bool allows_folding, Site* site);
  State& add(Heap heap, const Arrival& arrival);
  State& admit_unchanged(const Arrival& arrival);
  State* join_with_earlier(const Arrival& arrival);
  void retire_instances(State& general, const Arrival& arrival, bool allows_folding);
  State& enter(State& state, const Arrival& arrival);

  Workspace& workspace_;
  entail::Derivation& derivation_;
  std::deque<State> states_;
  std::map<PointId, std::vector<State*>> live_;
};

// Whether a state stands for every heap that folds to it, and not only for its instances.
bool folds_to_link(const Precision& precision);

}  // namespace wp::search
