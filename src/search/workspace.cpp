#include "search/workspace.hpp"

#include "logic/print.hpp"

namespace wp::search {

void Workspace::note(const char* what, NodeId node) {
  if (!log) return;
  log(std::string(what) + " at " +
      std::to_string(index(kernel::point_of(derivation.node(node).goal).value())) + ": " +
      to_string(derivation.heap(node), theory.vocabulary().definitions(),
                standard_names(task.program.variables)));
}

}  // namespace wp::search
