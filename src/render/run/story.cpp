#include "render/run/story.hpp"

#include <algorithm>
#include <set>

#include "program/liveness.hpp"
#include "render/words.hpp"

namespace wp::render {
namespace {

using interpret::Playback;
using interpret::State;
using interpret::Value;

constexpr std::size_t kWidestCommand = 60;

bool condition_holds(const command::Condition& condition, const Playback& at) {
  return std::visit(
      Overloaded{[&](const command::Choice&) { return std::get<bool>(at.choices_left().front()); },
                 [&](const Fact& fact) { return interpret::holds(fact, at.state()); },
                 [&](const command::PointerTest& test) {
                   return (at.state().address(test.left) == at.state().address(test.right)) == test.equal;
                 }},
      condition);
}

std::string slots_text(const Program& program, const interpret::Cell& cell) {
  Words slots;
  for (std::size_t slot = 0; slot < cell.size(); ++slot) {
    slots.push_back(slot_name(program, slot) + " = " + interpret::to_string(cell[slot]));
  }
  return join(slots, ", ");
}

// Fills in what the command has done, given the state that it left.
void record_changes(const Program& program, const Command& command, const State& state, Step& step) {
  if (const std::optional<Var> target = variable_written(command)) {
    step.effect = interpret::to_string(state.value(*target));
    if (!program.temporary[target->index()]) {
      step.effect = program.variables[target->index()] + " = " + step.effect;
      step.variable = {*target, state.value(*target)};
    }
  }
  if (const auto* allocation = std::get_if<command::New>(&command)) {
    const interpret::Address address = state.address(allocation->target);
    const interpret::Cell& cell = state.heap.at(address);
    step.cell = {address, cell};
    step.effect += ", a new cell" + (cell.empty() ? "" : " with " + slots_text(program, cell));
  } else if (const auto* store = std::get_if<command::Store>(&command)) {
    step.cell = {state.address(store->base), state.heap.at(state.address(store->base))};
    step.effect = interpret::to_string(state.value(store->base)) + "." + slot_name(program, store->field) +
                  " = " + interpret::to_string(state.value(store->value));
  } else if (const auto* release = std::get_if<command::Free>(&command)) {
    step.cell = {state.address(release->base), std::nullopt};
    step.effect = "frees " + interpret::to_string(state.value(release->base));
  }
}

bool is_a_step(const Program& program, PointId point) {
  const Command& command = program.at(point).command;
  if (const auto* branch = std::get_if<command::Branch>(&command))
    return branch->origin != command::Branch::Origin::divisor;
  const auto* compute = std::get_if<command::Compute>(&command);
  return compute == nullptr || !program.temporary[compute->target.index()];
}

Step take_step(const Task& task, Playback& at, std::uint64_t number, std::uint64_t omitted) {
  const Point& point = task.program.at(at.point());
  Step step{number, point.span, command_text(task, at.point())};
  step.omitted = omitted;
  if (omitted > 0) step.before = at.state();
  if (const auto* branch = std::get_if<command::Branch>(&point.command)) {
    step.effect = condition_holds(branch->condition, at) != branch->is_negated ? "true" : "false";
  }
  at.advance();
  record_changes(task.program, point.command, at.state(), step);
  return step;
}

Step faulting_step(const Task& task, std::uint64_t number, const interpret::Fault& fault) {
  const bool at_end = std::holds_alternative<command::Exit>(task.program.at(fault.point).command);
  return {number, fault.span, at_end ? "(the end)" : command_text(task, fault.point),
          std::string(interpret::to_string(fault.kind))};
}

void choose_variables(const Task& task, const interpret::Replayed& run, Story& story) {
  Budget unlimited;
  const Liveness liveness(task, unlimited);
  const std::vector<Var> mentioned = free_variables(task.specification.precondition);
  std::set<Var> chosen(mentioned.begin(), mentioned.end());
  chosen.insert(liveness.at(PointId{}).begin(), liveness.at(PointId{}).end());
  const auto is_the_users = [&](Var var) { return !task.program.temporary[var.index()]; };
  std::ranges::copy_if(chosen, std::back_inserter(story.inputs), is_the_users);
  for (std::uint64_t step = 0; step < run.witness().steps; ++step) {
    if (const auto target = variable_written(task.program.at(run.points()[step]).command))
      chosen.insert(*target);
  }
  std::ranges::copy_if(chosen, std::back_inserter(story.variables), is_the_users);
}

}  // namespace

Story story_of(const Task& task, const interpret::Replayed& run, std::uint64_t margin) {
  Story story;
  choose_variables(task, run, story);
  story.keys = diagnosis::keys_of(task, run);
  const std::uint64_t stem = steps_among(task, run, run.stem());
  const std::uint64_t length = steps_among(task, run, run.witness().steps);
  const std::optional<interpret::Fault>& fault = run.fault();
  if (stem < length) story.repeats_from = stem + 1;
  const auto is_told = [&](std::uint64_t step) {
    const std::uint64_t begin = step < stem ? 0 : stem;
    const std::uint64_t end = step < stem ? stem : length;
    return end - begin <= 3 * margin || step < begin + margin || step + margin >= end;
  };
  std::uint64_t omitted = 0;
  std::uint64_t taken = 0;
  for (Playback at(task.program, run.witness()); !at.done();) {
    if (!is_a_step(task.program, at.point())) {
      at.advance();
    } else if (is_told(taken++) || (fault && fault->cause == at.step())) {
      story.steps.push_back(take_step(task, at, taken, std::exchange(omitted, 0)));
    } else {
      ++omitted;
      at.advance();
    }
  }
  if (fault) story.steps.push_back(faulting_step(task, length + 1, *fault));
  return story;
}

std::uint64_t steps_among(const Task& task, const interpret::Replayed& run, std::uint64_t commands) {
  const auto counts = [&](PointId point) { return is_a_step(task.program, point); };
  return static_cast<std::uint64_t>(std::ranges::count_if(std::span(run.points()).first(commands), counts));
}

std::string command_text(const Task& task, PointId point) {
  return one_line(task.sources->text(task.program.at(point).span), kWidestCommand);
}

std::string value_text(const Value& value, const State& state, const diagnosis::Keys& keys) {
  const auto* address = std::get_if<interpret::Address>(&value);
  const bool dangles = address != nullptr && *address != interpret::kNilAddress &&
                       !state.heap.contains(*address) && !keys.contains(*address);
  return interpret::to_string(value) + (dangles ? " (dangling)" : "");
}

std::string last_heap_title(const interpret::Replayed& run) {
  return run.fault() ? "Heap at the fault" : "Heap after these steps";
}

}  // namespace wp::render
