// The parts of the search, set to work on heaps that are written as text.
#pragma once

#include "entail/match.hpp"
#include "entail/simplify.hpp"
#include "logic/print.hpp"
#include "search/workspace.hpp"
#include "syntax/module.hpp"

namespace wp::search {

// The heaps are the disjuncts of a precondition. The program reads x, y, n and m, so those are named.
struct Workbench {
  explicit Workbench(const std::string& heaps)
      : task(syntax::parse_task("fields: next; precondition: " + heaps +
                                    "; if x = y then assert(n < m) fi; while x != nil do x := x.next od",
                                Property::termination)) {}

  const Heap& written(std::size_t disjunct) const { return task.specification.precondition.at(disjunct); }
  std::span<const Var> named() { return workspace.derivation.pinned(kernel::ProgramGoal{}); }
  Heap heap(std::size_t disjunct) { return entail::simplified(opened(written(disjunct), 0), named()); }
  std::string text(const Heap& heap) const {
    return to_string(heap, workspace.theory.vocabulary().definitions(),
                     standard_names(task.program.variables));
  }
  std::optional<entail::Match> match(const Heap& pattern, const Heap& heap,
                                     const entail::Request& request = {}) {
    return find_match(
        entail::pattern_of(pattern, [](Var var) { return var.kind() != VarKind::program && !var.is_nil(); }),
        heap, request, workspace.lemmas);
  }

  Task task;
  Budget budget;
  smt::Solver solver{budget};
  Log log;
  Workspace workspace{task, solver, budget, log};
};

}  // namespace wp::search
