// diagnosis/postcondition.hpp: why a final state breaks the postcondition. No verdict rests on it.
#pragma once

#include <optional>
#include <string>

#include "interpret/state.hpp"
#include "program/task.hpp"

namespace wp::diagnosis {

// The first thing that is wrong in the unfolding which comes nearest to the state, such as "a3.key = 5, but
// bst needs it below 4". Nothing if the fault lies in facts that only a solver could judge.
std::optional<std::string> postcondition_failure(const Task& task, const interpret::State& state);
// The same for a heap assertion.
std::optional<std::string> assertion_failure(const Task& task, const command::Check& check,
                                             const interpret::State& state);

}  // namespace wp::diagnosis
