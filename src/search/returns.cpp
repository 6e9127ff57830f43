#include "search/returns.hpp"

#include "search/framing.hpp"
#include "support/tuning.hpp"

namespace wp::search {

Returns::Returns(Workspace& workspace, const Routine& routine, kernel::PostconditionId postcondition)
    : workspace_(workspace),
      routine_(routine),
      postcondition_(postcondition),
      sites_(workspace, workspace.graph.range_from(routine.entry), none_, routine.least),
      states_(workspace) {}

// A few cases stay apart, since the caller often tests a result to tell them apart.
bool Returns::add_state(NodeId exit, bool widens) {
  sites_.learn_from(workspace_.derivation.heap(exit));
  Site& site = sites_.at(routine_.exit);
  const bool is_exact = site.precision.keeps(Detail::paths);
  const bool generalises =
      widens || (site.precision.skeleton != Skeleton::none &&
                 states_.at(routine_.exit).size() >=
                     (is_exact ? tuning::search::kMostExactStates : tuning::search::kFewShapes));
  const bool folds = generalises && folds_to_link(site.precision);
  Arrival arrival{site.abstraction.without_garbage(exit), routine_.exit, nullptr, !widens, widens, &site};
  if (states_.link(arrival, folds)) return false;
  if (const NodeId summary =
          generalises || !is_exact ? site.abstraction.summarised(arrival.node) : arrival.node;
      summary != arrival.node) {
    site.forgotten.add({Detail::paths});
    arrival.node = summary;
    if (states_.link(arrival, folds)) return false;
  }
  workspace_.note("returns", states_.admit(arrival, generalises).node);
  return true;
}

Returns::Change Returns::add(const Nodes& exits, bool widens, std::uint64_t deadline) {
  Change change = Change::none;
  for (const NodeId exit : exits) {
    if (add_state(exit, widens)) change = Change::grown;
    if (states_.at(routine_.exit).size() > tuning::search::kMostStates ||
        workspace_.budget.steps() >= deadline)
      return Change::too_many;
  }
  if (change == Change::none) return change;
  Nodes disjuncts;
  for (const State* state : states_.at(routine_.exit)) disjuncts.push_back(state->node);
  workspace_.derivation.postcondition(postcondition_).front().formula =
      close_as_formula(disjuncts, workspace_.derivation);
  return change;
}

}  // namespace wp::search
