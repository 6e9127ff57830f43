#include "search/workspace.hpp"

#include "logic/print.hpp"
#include "search/threads.hpp"

namespace wp::search {

void Workspace::note(const char* what, NodeId node) {
  if (!log) return;
  const std::optional<PointId> point = kernel::point_of(derivation.node(node).goal);
  log(what + (point ? " at " + std::to_string(index(*point)) : "") + ": " +
      to_string(derivation.heap(node), theory.vocabulary().definitions(),
                standard_names(task.program.variables)));
}

const learn::Lessons& Workspace::lessons() {
  if (lessons_) return *lessons_;
  shape::Vocabulary& vocabulary = theory.vocabulary();
  const PredId first = vocabulary.next_id();
  vocabulary.define(lessons_.emplace(learn::learn_from_runs(task, graph, first, solver, budget)).predicates);
  for (std::size_t i = index(first); log && i < index(vocabulary.next_id()); ++i)
    log("learned: " + to_string(vocabulary.predicate(id_at<PredId>(i)), vocabulary.definitions()));
  return *lessons_;
}

const std::vector<PredId>& Workspace::lists_through(std::uint32_t field) {
  const auto [place, is_new] = lists_.try_emplace(field);
  if (is_new) place->second = search::lists_through(field, task.program, theory.vocabulary());
  return place->second;
}

}  // namespace wp::search
