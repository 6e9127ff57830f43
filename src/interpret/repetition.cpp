// A run that comes back to the same live variables and reachable cells can do so again and again.
#include <algorithm>
#include <map>
#include <set>

#include "interpret/endless.hpp"
#include "interpret/satisfies.hpp"

namespace wp::interpret {
namespace {

// Only the live variables and the cells in their reach, with addresses numbered in the order of reaching.
State canonical(const State& state, std::span<const Var> live) {
  std::map<Address, Address> names;
  for (const Address address : addresses_in_reach(state, live)) {
    names.emplace(address, id_at<Address>(names.size()));
  }
  const auto renamed = [&](const Value& value) {
    return sort_of(value) == Sort::pointer ? Value(names.at(std::get<Address>(value))) : value;
  };
  State result;
  for (const Var var : live) result.store.push_back(renamed(state.value(var)));
  for (const auto& [address, cell] : state.heap) {
    if (!names.contains(address)) continue;
    Cell& image = result.heap[names.at(address)] = cell;
    std::ranges::transform(image, image.begin(), renamed);
  }
  return result;
}

State without_garbage(const State& state, std::span<const Var> live) {
  State result{state.store, {}};
  for (const Address address : addresses_in_reach(state, live)) {
    const auto cell = state.heap.find(address);
    if (cell != state.heap.end()) result.heap.insert(*cell);
  }
  return result;
}

}  // namespace

std::vector<Address> addresses_in_reach(const State& state, std::span<const Var> live) {
  std::vector<Address> order{kNilAddress};
  std::set<Address> seen{kNilAddress};
  const auto reach = [&](const Value& value) {
    const auto* address = std::get_if<Address>(&value);
    if (address != nullptr && seen.insert(*address).second) order.push_back(*address);
  };
  for (const Var var : live) reach(state.value(var));
  for (std::size_t done = 0; done < order.size();) {
    const auto cell = state.heap.find(order[done++]);
    if (cell != state.heap.end()) std::ranges::for_each(cell->second, reach);
  }
  return order;
}

// The lap runs without the unreachable cells. Otherwise `x := *` could find one and use it up on each lap.
// It also runs without the stack, so it cannot return from the call in which it starts.
std::optional<Mismatch> check_repetition(const Task& task, Playback lap, smt::Solver& solver,
                                         Budget& budget) {
  const Liveness liveness(task, budget);
  const std::span<const Var> live = liveness.at(lap.point());
  const State before = canonical(lap.state(), live);
  State state = without_garbage(lap.state(), live);
  RecordedChoices choices(lap.choices_left());
  for (PointId point = lap.point(); !lap.done(); lap.advance()) {
    budget.spend();
    const auto* check = std::get_if<command::Check>(&task.program.at(point).command);
    if ((check != nullptr &&
         satisfies(state, check->formula, task.definitions, solver, budget) != Truth::yes) ||
        execute(task.program, point, state, choices) != Status::running) {
      return Mismatch{
          "the repeating part uses a cell that is out of reach at its start, or leaves its procedure"};
    }
  }
  if (canonical(state, live) != before) return Mismatch{"the state does not repeat"};
  return std::nullopt;
}

}  // namespace wp::interpret
