// render/procedures/call_summary.hpp: the summaries of procedures that a proof uses at its calls.
#pragma once

#include <set>
#include <vector>

#include "kernel/proof.hpp"
#include "render/formula/names.hpp"

namespace wp::render {

// How to speak of a summary's logical variables, which have one value throughout a call.
struct Constants {
  Substitution parameters;  // Some are just a parameter of the procedure.
  Scope names;              // Of the others.

  Heap applied_to(const Heap& heap) const;
  std::vector<Var> among(std::span<const Var> live) const;  // Both kinds, added to these. Sorted.
};

struct CallSummary {
  const Procedure* procedure = nullptr;
  kernel::PostconditionId postcondition{};
  std::vector<kernel::NodeId> entries;  // One for each case of its precondition.
  std::set<kernel::NodeId> nodes;       // Of its proof, without those of its own callees.
  // A parameter's value at the call goes by its name, or by old(name) where that may mean another value.
  Constants at_entry, in_body, at_return;
};

// In the order of the procedures, and then of their first use.
std::vector<CallSummary> call_summaries(const Program& program, const kernel::Proof& proof,
                                        const Namer& namer);

}  // namespace wp::render
