#include "search/states.hpp"

#include <algorithm>

#include "entail/simplify.hpp"
#include "search/join.hpp"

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

}  // namespace

bool States::link_to(NodeId node, const State& state, bool allows_folding) {
  const Heap& heap = derivation_.heap(node);
  const Heap& wanted = state.pattern.body;
  if (!allows_folding && !wanted.partial && wanted.atoms.size() != heap.atoms.size()) return false;
  if (heap.partial && !wanted.partial && !tolerates_garbage(workspace_.task)) return false;
  std::optional<entail::Match> match =
      find_match(state.pattern, heap, {.allow_leftover = wanted.partial, .allow_folding = allows_folding},
                 workspace_.lemmas);
  if (!match) return false;
  if (match->folds()) node = derivation_.advance(node, match->fold, folded(heap, *match));
  derivation_.justify(node, kernel::rule::Backlink{std::move(match->substitution)}, {state.node});
  return true;
}

// A link with no fold keeps every measure, so it is preferred.
bool States::link(const Arrival& arrival, bool allows_folding) {
  for (const bool folds : {false, true}) {
    for (State* state : live_[arrival.point]) {
      if ((folds && !allows_folding) || !link_to(arrival.node, *state, folds)) continue;
      state->arrivals.emplace_back(arrival.node, arrival.source);
      return true;
    }
  }
  return false;
}

State& States::add(Heap heap, const Arrival& arrival) {
  for (const Fact& fact : arrival.phase) {
    if (!linear::System(derivation_.budget(), heap.facts).implies(fact)) heap.facts.push_back(fact);
  }
  const std::span<const Var> named = derivation_.pinned(kernel::ProgramGoal{arrival.point});
  entail::Clause pattern =
      entail::pattern_of(heap, [&](Var var) { return !std::ranges::binary_search(named, var); });
  return states_.emplace_back(State{derivation_.add(std::move(heap), kernel::ProgramGoal{arrival.point}),
                                    std::move(pattern), arrival.is_entry, arrival.phase});
}

State& States::admit_unchanged(const Arrival& arrival, NodeId node) {
  Heap heap = derivation_.heap(node);
  const std::span<const Var> named = derivation_.pinned(kernel::ProgramGoal{arrival.point});
  const bool is_loop = workspace_.landmarks.loop_at(arrival.point) != nullptr;
  drop_facts_of_cells(heap);
  if (is_loop || std::ranges::all_of(
                     heap.facts, [](const Fact& fact) { return linear::constraint_of(fact).has_value(); })) {
    forget_stale_integers(heap, named, derivation_.budget());
  }
  if (is_loop) workspace_.suggestions.add_remainders(heap, derivation_.heap(node).facts, named, derivation_);
  Substitution undo = is_loop ? hide_dead_variables(heap, named) : Substitution();
  State& state = add(std::move(heap), arrival);
  derivation_.justify(node, kernel::rule::Backlink{std::move(undo)}, {state.node});
  return state;
}

// The new state takes the place of each earlier one that went into it.
State* States::join_with_earlier(const Arrival& arrival, NodeId node) {
  Folder* folder = strategy_.joins_shapes ? &abstraction_.folder() : nullptr;
  std::vector<State*>& live = live_[arrival.point];
  State* joined = nullptr;
  for (std::size_t i = live.size(); i-- > 0;) {
    State& earlier = *live[i];
    const NodeId later = joined != nullptr ? joined->node : node;
    if (earlier.phase != arrival.phase || (strategy_.keeps_entry && earlier.is_entry != arrival.is_entry))
      continue;
    if (folder == nullptr && !has_integers(derivation_.heap(earlier.node))) continue;
    std::optional<Heap> heap = join(derivation_.heap(earlier.node), derivation_.heap(later), arrival.point,
                                    folder, strategy_, workspace_);
    if (!heap) continue;
    drop_facts_of_cells(*heap);
    State& general = add(std::move(*heap), arrival);
    // The earlier state's tree must stay unless both links can be made.
    const NodeId trial = derivation_.add(derivation_.heap(earlier.node), kernel::ProgramGoal{arrival.point});
    if (!link_to(trial, general, true) || !link_to(later, general, true)) continue;
    derivation_.node(earlier.node) = derivation_.node(trial);
    earlier.successor = &general;
    if (joined != nullptr) joined->successor = &general;
    joined = &general;
    live.erase(live.begin() + static_cast<std::ptrdiff_t>(i));
  }
  return joined;
}

void States::retire_instances(State& general, PointId point) {
  std::erase_if(live_[point], [&](State* state) {
    if (strategy_.keeps_entry && state->is_entry && !general.is_entry) return false;
    if (link_to(state->node, general, strategy_.folds_to_link)) state->successor = &general;
    return state->successor != nullptr;
  });
}

State& States::admit(const Arrival& arrival, bool generalises) {
  State* state = generalises ? join_with_earlier(arrival, arrival.node) : nullptr;
  if (state == nullptr) state = &admit_unchanged(arrival, arrival.node);
  if (generalises) retire_instances(*state, arrival.point);
  state->arrivals.emplace_back(arrival.node, arrival.source);
  live_[arrival.point].push_back(state);
  return *state;
}

State* States::admit_as(const Arrival& arrival, Heap heap) {
  State& state = add(std::move(heap), arrival);
  if (!link_to(arrival.node, state, true)) return nullptr;
  live_[arrival.point].push_back(&state);
  return &state;
}

void States::shorten_links() {
  for (const State& state : states_) {
    const State* last = &state;
    while (last->successor != nullptr) last = last->successor;
    for (const auto& [node, source] : state.arrivals) {
      if (last != &state && (source == nullptr || source->successor == nullptr)) link_to(node, *last, true);
    }
  }
}

}  // namespace wp::search
