// render/results.hpp: verdicts made from proofs and runs that a test writes out, so that no search decides
// them.
#pragma once

#include <string>
#include <vector>

#include "kernel/notation.hpp"
#include "render/render.hpp"

namespace wp::test {

struct Answer {
  Task task;
  verify::Verdict verdict;

  render::Result result() const { return {task, verdict}; }
  std::string text(const render::Options& options = {}) const { return render::text(result(), options); }
  std::vector<render::Result> results() const { return {result()}; }
};

// Throws unless the kernel accepts it as a proof of termination.
Answer proved(Attempt attempt);
// The proof of list traversal that the manual shows.
Attempt traversal_proof();

// Runs `steps` commands from a state with these cells, in which the first variable is a1 and all others are
// nil or 0. Throws unless the replay confirms the ending.
Answer replayed(const std::string& program, const std::vector<std::vector<unsigned>>& cells,
                std::uint64_t steps, interpret::Ending ending);

}  // namespace wp::test
