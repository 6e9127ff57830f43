// synth/example.hpp: an input that refuted one candidate, in a form that any other candidate can run on.
#pragma once

#include <optional>
#include <string>

#include "interpret/replay.hpp"
#include "synth/sketch.hpp"

namespace wp::synth {

struct Example {
  std::size_t specification = 0;       // Its position among the tasks.
  std::vector<std::string> variables;  // The names of initial.store, as far as they are the main part's.
  interpret::State initial;
  std::vector<interpret::Choice> choices;
  std::size_t lap = 0;  // The choices from here on repeat for ever.
  std::uint64_t steps = 0;
};

Example example_from(const interpret::Replayed& run, const Task& task, std::size_t specification);

// The example's initial state over the sketch's variables and sorts; empty unless it is certainly allowed.
std::optional<interpret::State> initial_state(const Example& example, const Sketch& sketch,
                                              smt::Solver& solver, Budget& budget);

}  // namespace wp::synth
