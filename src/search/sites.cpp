#include "search/sites.hpp"

#include <algorithm>

namespace wp::search {

Sites::Sites(Workspace& workspace, FlowGraph::Range range, const Precisions& precisions,
             const Precision& least)
    : workspace_(workspace), range_(range), precisions_(precisions), least_(least) {}

void Sites::learn_from(const Heap& heap) {
  const shape::Vocabulary& vocabulary = workspace_.theory.vocabulary();
  Heap derived;
  std::ranges::copy_if(heap.atoms, std::back_inserter(derived.atoms), [&](const Atom& atom) {
    return !atom.is_cell() && index(atom.predicate()) >= vocabulary.own_count();
  });
  if (derived.atoms.empty()) return;
  for (const PredId predicate : vocabulary.reached_from({derived})) {
    const shape::Segment* segment = workspace_.theory.segments().find(predicate);
    const PredId whole = segment != nullptr ? segment->whole : predicate;
    if (index(whole) >= vocabulary.own_count() && std::ranges::count(derived_, whole) == 0)
      derived_.push_back(whole);
  }
}

Site& Sites::at(PointId point) {
  const FlowGraph& graph = workspace_.graph;
  const FlowGraph::Range* cycle = range_.contains(graph.rank(point)) ? graph.cycle_around(point) : nullptr;
  const PointId first = graph.order()[cycle != nullptr ? cycle->begin : range_.begin];
  if (const auto known = sites_.find(first); known != sites_.end()) return known->second;
  const auto given = precisions_.find(first);
  return sites_
      .try_emplace(first, workspace_, first, given == precisions_.end() ? least_ : given->second,
                   workspace_.families.of(range_), derived_)
      .first->second;
}

Forgotten Sites::forgotten() const {
  Forgotten all;
  for (const PointId point : workspace_.graph.points(range_)) {
    if (workspace_.graph.cycle_at(point) != nullptr) all[point];
  }
  all[workspace_.graph.order()[range_.begin]];
  for (const auto& [first, site] : sites_) all[first] = site.forgotten;
  return all;
}

}  // namespace wp::search
