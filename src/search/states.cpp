#include "search/states.hpp"

#include <algorithm>

#include "entail/simplify.hpp"
#include "search/join.hpp"
#include "support/tuning.hpp"

namespace wp::search {
namespace {

void drop_facts_of_cells(Heap& heap) {
  if (heap.disequalities.empty()) return;
  const kernel::Knowledge of_cells(Heap{.atoms = heap.atoms});
  std::erase_if(heap.disequalities,
                [&](const VarPair& pair) { return of_cells.distinct(pair.first, pair.second); });
}

// An invariant should not speak of variables that are never read again. Returns how to undo the renaming.
Substitution hide_dead_variables(Heap& heap, std::span<const Var> named) {
  Substitution hidden;
  Substitution undo;
  std::uint32_t fresh = heap.next_index(VarKind::logical);
  for (const Var var : heap.variables()) {
    if (var.kind() != VarKind::program || std::ranges::binary_search(named, var)) continue;
    hidden.set(var, Var(VarKind::logical, fresh++, var.sort()));
    undo.set(hidden(var), var);
  }
  if (!hidden.entries().empty()) heap = heap.renamed(std::cref(hidden));
  return undo;
}

bool has_integers(const Heap& heap) {
  return !heap.facts.empty() || std::ranges::any_of(heap.atoms, [](const Atom& atom) {
    return !atom.is_cell() && std::ranges::any_of(atom.args, &Var::is_integer);
  });
}

bool keeps_entry(const Arrival& arrival) {
  const Precision& precision = arrival.site->precision;
  return precision.keeps(Detail::shapes) && !precision.keeps(Detail::lengths) &&
         precision.skeleton != Skeleton::threads;
}

void replace(State& earlier, State& general) {
  earlier.is_retired = true;
  if (general.arrivals.size() < earlier.arrivals.size()) general.arrivals.swap(earlier.arrivals);
  general.arrivals.insert(general.arrivals.end(), earlier.arrivals.begin(), earlier.arrivals.end());
  earlier.arrivals.clear();
}

bool is_current(const std::pair<NodeId, const State*>& arrival) {
  return arrival.second == nullptr || !arrival.second->is_retired;
}

}  // namespace

bool folds_to_link(const Precision& precision) {
  return !precision.keeps(Detail::subtrees) || precision.keeps(Detail::lengths);
}

bool States::link_to(NodeId node, const State& state, bool allows_folding, Site* site) {
  const Heap& heap = derivation_.heap(node);
  const Heap& wanted = state.pattern.body;
  if (!allows_folding && !wanted.partial && wanted.atoms.size() != heap.atoms.size()) return false;
  if (heap.partial && !wanted.partial && !derivation_.tolerates_garbage()) return false;
  std::optional<entail::Match> match =
      find_match(state.pattern, heap, {.allow_leftover = wanted.partial, .allow_folding = allows_folding},
                 workspace_.lemmas);
  if (!match) return false;
  if (site != nullptr && !match->fold.steps.empty()) site->abstraction.note_fold();
  if (match->folds()) node = derivation_.advance(node, match->fold, folded(heap, *match));
  derivation_.justify(node, kernel::rule::Backlink{std::move(match->substitution)}, {state.node});
  return true;
}

// A link with no fold keeps every measure, so it is preferred.
bool States::link(const Arrival& arrival, bool allows_folding) {
  for (const bool folds : {false, true}) {
    for (State* state : live_[arrival.point]) {
      if ((folds && !allows_folding) || !link_to(arrival.node, *state, folds, arrival.site)) continue;
      if (folds && !arrival.is_at_loop) arrival.site->forgotten.add({Detail::paths});
      state->arrivals.emplace_back(arrival.node, arrival.source);
      return true;
    }
  }
  return false;
}

State& States::add(Heap heap, const Arrival& arrival) {
  for (const Fact& fact : arrival.phase) {
    if (!linear::System(workspace_.budget, heap.facts).implies(fact)) heap.facts.push_back(fact);
  }
  const std::span<const Var> named = derivation_.pinned(arrival.node);
  entail::Clause pattern =
      entail::pattern_of(heap, [&](Var var) { return !std::ranges::binary_search(named, var); });
  return states_.emplace_back(State{derivation_.add(std::move(heap), derivation_.node(arrival.node).goal),
                                    std::move(pattern), arrival.is_entry, arrival.phase});
}

State& States::admit_unchanged(const Arrival& arrival) {
  Heap heap = derivation_.heap(arrival.node);
  const std::span<const Var> named = derivation_.pinned(arrival.node);
  Substitution undo;
  drop_facts_of_cells(heap);
  if (arrival.is_at_loop) {
    forget_stale_integers(heap, named, workspace_.budget);
    workspace_.suggestions.add_remainders(heap, derivation_.heap(arrival.node).facts, named,
                                          workspace_.budget);
    undo = hide_dead_variables(heap, named);
  } else {
    forget_stale_linear_integers(heap, named, workspace_.budget);
  }
  State& state = add(std::move(heap), arrival);
  derivation_.justify(arrival.node, kernel::rule::Backlink{std::move(undo)}, {state.node});
  return state;
}

// The new state takes the place of each earlier one that went into it.
State* States::join_with_earlier(const Arrival& arrival) {
  Site& site = *arrival.site;
  // A join of two shapes may stand for far more than both, and a few cases at a branch cost less than that.
  const bool joins_shapes = !site.precision.keeps(Detail::shapes) &&
                            (arrival.is_at_loop || live_[arrival.point].size() >= tuning::search::kFewShapes);
  Folder* folder = joins_shapes ? &site.abstraction.folder() : nullptr;
  const auto goal = std::get<kernel::ProgramGoal>(derivation_.node(arrival.node).goal);
  // Paths that are kept apart are joined only once they are too many, and then they must settle.
  const Bounds bounds = site.precision.keeps(Detail::outcomes)                      ? Bounds::by_outcomes
                        : arrival.is_at_loop || site.precision.keeps(Detail::paths) ? Bounds::widen
                                                                                    : Bounds::hull;
  std::vector<State*>& live = live_[arrival.point];
  State* joined = nullptr;
  for (std::size_t i = live.size(); i-- > 0;) {
    State& earlier = *live[i];
    const Heap& older = derivation_.heap(earlier.node);
    const NodeId later = joined != nullptr ? joined->node : arrival.node;
    if (earlier.phase != arrival.phase || (keeps_entry(arrival) && earlier.is_entry != arrival.is_entry))
      continue;
    if (folder == nullptr && !has_integers(older)) continue;
    std::optional<Heap> heap = join(older, derivation_.heap(later), goal, folder, bounds, workspace_);
    if (!heap) continue;
    drop_facts_of_cells(*heap);
    State& general = add(std::move(*heap), arrival);
    // The earlier state's tree must stay unless both links can be made.
    const NodeId trial = derivation_.add(older, goal);
    if (!link_to(trial, general, true, &site) || !link_to(later, general, true, &site)) continue;
    site.forgotten.add({arrival.is_at_loop ? Detail::shapes : Detail::paths});
    if (older.facts != derivation_.heap(general.node).facts &&
        has_tested_integer(older, goal.point, workspace_))
      site.forgotten.add({Detail::outcomes});
    derivation_.node(earlier.node) = derivation_.node(trial);
    replace(earlier, general);
    if (joined != nullptr) replace(*joined, general);
    joined = &general;
    live.erase(live.begin() + static_cast<std::ptrdiff_t>(i));
  }
  return joined;
}

void States::retire_instances(State& general, const Arrival& arrival, bool allows_folding) {
  std::erase_if(live_[arrival.point], [&](State* state) {
    if (keeps_entry(arrival) && state->is_entry && !general.is_entry) return false;
    if (!link_to(state->node, general, allows_folding, arrival.site)) return false;
    arrival.site->forgotten.add({arrival.is_at_loop ? Detail::shapes : Detail::paths});
    replace(*state, general);
    return true;
  });
}

// When a loop's state has taken the place of another, what came of that one alone would only blur the joins.
State& States::enter(State& state, const Arrival& arrival) {
  const bool replaces = !state.arrivals.empty();
  state.arrivals.emplace_back(arrival.node, arrival.source);
  live_[arrival.point].push_back(&state);
  const FlowGraph::Range* cycle = workspace_.graph.cycle_at(arrival.point);
  if (!replaces || !arrival.is_at_loop || cycle == nullptr) return state;
  for (const PointId point : workspace_.graph.points(*cycle)) {
    const auto states = live_.find(point);
    if (states == live_.end() || workspace_.graph.cycle_at(point) != nullptr) continue;
    std::erase_if(states->second, [](State* inner) {
      return inner->is_retired = std::ranges::none_of(inner->arrivals, is_current);
    });
  }
  return state;
}

State& States::admit(const Arrival& arrival, bool generalises) {
  State* state = generalises ? join_with_earlier(arrival) : nullptr;
  if (state == nullptr) state = &admit_unchanged(arrival);
  if (generalises) retire_instances(*state, arrival, folds_to_link(arrival.site->precision));
  return enter(*state, arrival);
}

State* States::admit_as(const Arrival& arrival, Heap heap) {
  State& state = add(std::move(heap), arrival);
  if (!link_to(arrival.node, state, true, arrival.site)) return nullptr;
  retire_instances(state, arrival, false);
  return &enter(state, arrival);
}

void States::shorten_links() {
  const auto links_to = [&](NodeId node, const State& state) {
    while (!std::holds_alternative<kernel::rule::Backlink>(derivation_.node(node).rule))
      node = derivation_.node(node).premises.front();
    return derivation_.node(node).premises.front() == state.node;
  };
  for (const State& state : states_) {
    for (const auto& arrival : state.arrivals) {
      if (!state.is_retired && is_current(arrival) && !links_to(arrival.first, state))
        link_to(arrival.first, state, true, nullptr);
    }
  }
}

}  // namespace wp::search
