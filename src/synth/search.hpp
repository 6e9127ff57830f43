// synth/search.hpp: one depth-first search through the fillings of a sketch.
//
// All examples run side by side, and a hole is filled only when one of them reaches it. An example that fails
// rules out every filling that agrees on the holes filled so far. What passes them all goes to the judge,
// whose counterexample joins the others.
#pragma once

#include "support/tuning.hpp"
#include "synth/judge.hpp"

namespace wp::synth {

// What a search may leave out, so that simple and quick fillings are found first.
struct Reach {
  std::size_t constants = 0;  // The most that a filling may have.
  // How often the constants may decide the same run's way round a loop.
  std::size_t laps = tuning::synth::kFirstLaps;
  // How often in a row the judge may get the same filling with other constants.
  std::size_t tries = tuning::synth::kFirstTries;
  bool costly = false;  // Whether it may run very long on an example, or resemble an undecided one.
  std::uint64_t last_step = UINT64_MAX;
};

struct Finding {
  std::optional<Filled> solution;
  // Why some fillings were neither refuted nor judged.
  bool too_many_constants = false;
  bool too_deep = false;  // In laps or in tries.
  bool too_costly = false;
  bool gave_up = false;
};

struct Tools {
  Judge* judge;
  smt::Solver* solver;
  Budget* budget;
  Statistics* statistics;
  const std::function<void(const Statistics&)>* progress;
};

Finding search_fillings(const Sketch& sketch, const Reach& reach, const Tools& tools);

}  // namespace wp::synth
