// search/contexts.hpp: what a procedure finds when it is called: the heap that its arguments lead to.
//
// A value that the caller still needs gets a parameter, which keeps it through the body, so that the
// postcondition can say what became of it.
#pragma once

#include "search/workspace.hpp"

namespace wp::search {

struct Context {
  Heap heap;                         // Over the callee's parameters, and logical variables of both kinds.
  std::vector<Var> parameters;       // Sorted. Like calls number them alike.
  Substitution cutpoints;            // The caller's value for each that is a pointer.
  std::vector<bool> is_framed;       // For each of the caller's atoms.
  std::vector<Var> needed_integers;  // Those of the heap that the caller may still ask about.
};

// For an open goal at a call, with nothing folded. Only pointers have parameters yet.
// If it `spares_ends`, the heap ends at each argument that the callee only compares.
Context context_of(NodeId goal, bool spares_ends, Workspace& workspace);
// Gives a parameter to each integer that is an argument of the call or of a predicate, or is needed.
// If it `counts`, each integer in a cell is needed, since it may be what falls.
void name_integers(Context& context, const Procedure& callee, bool counts, Workspace& workspace);

// A new goal at the procedure's entry, whose postcondition is false for now.
kernel::ProgramGoal entry_goal(const Procedure& procedure, std::span<const Var> parameters,
                               Workspace& workspace);

}  // namespace wp::search
