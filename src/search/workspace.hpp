// search/workspace.hpp: what all attempts on one task share, so that no lemma is proved twice.
#pragma once

#include <set>

#include "entail/lemmas.hpp"
#include "learn/flows.hpp"
#include "learn/lessons.hpp"
#include "search/cursors.hpp"
#include "search/families.hpp"
#include "search/integers.hpp"
#include "search/interests.hpp"
#include "support/log.hpp"

namespace wp::search {

using kernel::NodeId;
using Nodes = std::vector<NodeId>;

struct Workspace {
  Workspace(const Task& question, smt::Solver& arithmetic, Budget& allowance, const Log& trace)
      : Workspace(question, question, arithmetic, allowance, trace) {}
  Workspace(const Task& question, const Task& as_written, smt::Solver& arithmetic, Budget& allowance,
            const Log& trace)
      : task(question), claim(as_written), solver(arithmetic), budget(allowance), log(trace) {}

  // Writes a line such as "state at 3: ls(x, nil)", if there is a log.
  void note(const char* what, NodeId node);
  // The first call for a family makes runs of its blocks alone, and defines what they show.
  const learn::Lessons& lessons(const Family& family, learn::Effort effort);
  bool has_lessons(const Family& family) const { return lessons_.contains({&family, learn::Effort::usual}); }
  const learn::Flows& flows();
  bool has_payload();                                             // Cheap where no field holds an integer.
  const std::vector<PredId>& lists_through(std::uint32_t field);  // Defines them on first use.

  const Task& task;
  const Task& claim;  // What the kernel is to check. It may have more hints, which keep their variables live.
  smt::Solver& solver;
  Budget& budget;
  const Log& log;
  entail::Theory theory{task.definitions, budget};
  entail::Derivation derivation{claim, budget};
  entail::Lemmas lemmas{theory, derivation, solver};
  const FlowGraph graph{task.program};
  const Families families{task, graph, derivation.liveness(), theory.vocabulary()};
  const Cursors cursors{task, graph};
  const Suggestions suggestions{task};
  const Interests interests{task};
  std::set<PointId> binding_hints;  // See Prover::bind_to_hint.
  std::set<NodeId> ranked;  // The starts of finished summaries, below which all cycles have their measures.
  std::optional<NodeId> latest;  // The goal at hand, for when a limit ends the search.

 private:
  Task slice_for(const Family& family);

  std::optional<learn::Flows> flows_;
  std::map<std::pair<const Family*, learn::Effort>, learn::Lessons> lessons_;
  std::vector<PredId> learned_;
  std::map<std::uint32_t, std::vector<PredId>> lists_;
};

}  // namespace wp::search
