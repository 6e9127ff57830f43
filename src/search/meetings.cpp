#include "search/meetings.hpp"

#include <algorithm>

#include "search/hints.hpp"

namespace wp::search {
namespace {

// Where branches merely rejoin, states are told apart exactly until there are this many.
constexpr std::size_t kMostExactStates = 16;
// A loop whose heap outgrows its entry by more than this is taken never to settle.
constexpr std::size_t kMostGrowth = 16;

}  // namespace

Meetings::Meetings(Workspace& workspace, Abstraction& abstraction, const Strategy& strategy, Phases phases)
    : workspace_(workspace),
      derivation_(workspace.derivation),
      abstraction_(abstraction),
      strategy_(strategy),
      phases_(std::move(phases)),
      states_(workspace, abstraction, strategy) {}

Meeting Meetings::meet(Arrival arrival, bool allows_cases) {
  const Loop* loop = workspace_.landmarks.loop_at(arrival.point);
  if (loop == nullptr) return infer(std::move(arrival), false);
  const bool is_hinted = loop->invariant && strategy_.follows_hints;
  if (!is_hinted && is_leaving(derivation_.heap(arrival.node), *loop)) return meeting::Passes{};
  const std::optional<Fact> undecided = find_phase(arrival);
  if (undecided && allows_cases) return kernel::rule::SplitIntegers{*undecided};
  return is_hinted ? follow_hint(arrival, *loop, allows_cases) : infer(std::move(arrival), true);
}

// Returns a fact that the goal leaves open.
std::optional<Fact> Meetings::find_phase(Arrival& arrival) const {
  const auto facts = phases_.find(arrival.point);
  if (facts == phases_.end()) return std::nullopt;
  const linear::System known(derivation_.budget(), derivation_.heap(arrival.node).facts);
  for (const Fact& fact : facts->second) {
    const bool holds = known.implies(fact);
    if (!holds && !known.implies(fact.negated())) return fact;
    arrival.phase.push_back(holds ? fact : fact.negated());
  }
  return std::nullopt;
}

// A heap that is known to leave the loop need not become part of its invariant.
bool Meetings::is_leaving(const Heap& heap, const Loop& loop) const {
  const Point& head = workspace_.task.program.at(loop.head);
  const auto* branch = std::get_if<command::Branch>(&head.command);
  if (branch == nullptr || (head.otherwise >= loop.head && head.otherwise < loop.end)) return false;
  const auto* test = std::get_if<command::PointerTest>(&branch->condition);
  if (test == nullptr) return false;
  const kernel::Knowledge known(heap);
  return test->equal ? known.distinct(test->left, test->right) : known.equal(test->left, test->right);
}

bool Meetings::has_room(const Arrival& arrival, std::size_t most_states) {
  const std::size_t atoms = derivation_.heap(arrival.node).atoms.size();
  std::size_t& on_entry = entry_atoms_[arrival.point];
  if (arrival.is_entry) on_entry = std::max(on_entry, atoms);
  return states_.count_at(arrival.point) < most_states && atoms <= 2 * on_entry + kMostGrowth;
}

Meeting Meetings::infer(Arrival arrival, bool is_loop) {
  const bool generalises = is_loop || states_.count_at(arrival.point) >= kMostExactStates;
  const bool folds = generalises && strategy_.folds_to_link;
  const NodeId whole = std::exchange(arrival.node, abstraction_.without_garbage(arrival.node));
  has_forgotten_ = has_forgotten_ || generalises || arrival.node != whole;
  if (states_.link(arrival, folds)) return meeting::Linked{};
  if (const NodeId summary = generalises ? abstraction_.summarised(arrival.node) : arrival.node;
      summary != arrival.node) {
    arrival.node = summary;
    if (states_.link(arrival, folds)) return meeting::Linked{};
  }
  if (!has_room(arrival, strategy_.most_states * (is_loop ? 1 : 4)))
    return meeting::Fails{.node = arrival.node};
  return meeting::NewState{&states_.admit(arrival, generalises)};
}

Meeting Meetings::follow_hint(const Arrival& arrival, const Loop& loop, bool allows_cases) {
  if (states_.link(arrival, true)) return meeting::Linked{};
  const meeting::Fails failure{
      arrival.is_entry ? Obstacle::Kind::hint_on_entry : Obstacle::Kind::hint_after_body, arrival.node};
  const Heap& heap = derivation_.heap(arrival.node);
  std::optional<Hinted> hinted = state_from_hint(heap, loop, workspace_);
  if (!hinted) {
    const std::optional<entail::Step> step =
        allows_cases ? step_towards_hint(heap, loop, workspace_) : std::nullopt;
    return step ? Meeting(*step) : failure;
  }
  // Garbage that each round adds would make a new state each round.
  if (const NodeId tidy =
          arrival.is_entry ? arrival.node : abstraction_.without(hinted->stranded, arrival.node);
      tidy != arrival.node)
    return meeting::ComesAgain{tidy};
  const State* state =
      has_room(arrival, SIZE_MAX) ? states_.admit_as(arrival, std::move(hinted->state)) : nullptr;
  return state == nullptr ? Meeting(failure) : meeting::NewState{state};
}

}  // namespace wp::search
