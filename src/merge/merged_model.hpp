// merge/merged_model.hpp: reads a run off a model of the merged query.
#pragma once

#include <span>
#include <vector>

#include "interpret/witness.hpp"
#include "merge/merged_state.hpp"
#include "smt/script.hpp"
#include "symbolic/executor.hpp"

namespace wp::merge {

// One place in the unrolled program where a run makes a choice. All its terms are constants of the query.
struct MergedChoice {
  Text reached;
  Text holds;                       // For a `*`.
  Text address;                     // For a `new()`.
  std::vector<MergedValue> values;  // Its slots, or the value of `x := *`.
};

// The run up to the first command that cannot run, with the ending Faults.
interpret::Witness witness_of(const smt::ScriptSolution& model, const Query& query,
                              const MergedState& initial, std::span<const MergedChoice> choices,
                              const symbolic::Executor& executor);

}  // namespace wp::merge
