#include "search/workspace.hpp"

#include "logic/print.hpp"

namespace wp::search {

std::string Workspace::describe(const Heap& heap) {
  return to_string(heap, derivation.vocabulary().definitions(), standard_names(task.program.variables));
}

}  // namespace wp::search
