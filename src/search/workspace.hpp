// search/workspace.hpp: what all attempts on one task share, so that no lemma is proved twice.
#pragma once

#include "entail/lemmas.hpp"
#include "search/integers.hpp"
#include "search/landmarks.hpp"
#include "shape/chains.hpp"
#include "support/log.hpp"

namespace wp::search {

struct Workspace {
  Workspace(const Task& question, smt::Solver& solver, Budget& budget, const Log& trace)
      : task(question), log(trace), derivation(question, solver, budget) {}

  std::string describe(const Heap& heap);  // For the log.

  const Task& task;
  const Log& log;
  entail::Derivation derivation;
  entail::Lemmas lemmas{derivation};
  shape::Chains chains{derivation.vocabulary()};
  Landmarks landmarks{task};
  Suggestions suggestions{task};
};

}  // namespace wp::search
