#include "search/cursors.hpp"

namespace wp::search {

Cursors::Cursors(const Task& task, const FlowGraph& graph)
    : graph_(graph), ends_(task.program.variables.size()) {
  auto outermost = graph.cycles().begin();
  FlowGraph::Rank end = 0;
  for (const PointId point : graph.order()) {
    // A read in a loop comes again until the outermost loop is left.
    end = std::max(end, graph.rank(point) + 1);
    for (; outermost != graph.cycles().end() && outermost->begin <= graph.rank(point); ++outermost)
      end = std::max(end, outermost->end);
    for (const Var var : variables_read(task.program.at(point).command)) ends_[var.index()] = end;
  }
  for (const Heap& disjunct : task.specification.postcondition.value_or(Formula())) {
    for (const Atom& atom : disjunct.atoms) {
      if (atom.is_cell() && atom.address().kind() == VarKind::program) ends_[atom.address().index()] = end;
    }
  }
}

bool Cursors::has(Var var, PointId point) const {
  return var.kind() != VarKind::program || graph_.rank(point) < ends_[var.index()];
}

}  // namespace wp::search
