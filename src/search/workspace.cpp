#include "search/workspace.hpp"

#include "logic/print.hpp"

namespace wp::search {

void Workspace::note(const char* what, NodeId node) {
  if (!log) return;
  const std::optional<PointId> point = kernel::point_of(derivation.node(node).goal);
  log(what + (point ? " at " + std::to_string(index(*point)) : "") + ": " +
      to_string(derivation.heap(node), theory.vocabulary().definitions(),
                standard_names(task.program.variables)));
}

}  // namespace wp::search
