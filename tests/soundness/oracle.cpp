#include "soundness/oracle.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "interpret/machine.hpp"
#include "interpret/satisfies.hpp"
#include "soundness/sampler.hpp"

namespace wp::test {
namespace {

using interpret::State;
using interpret::Status;

constexpr int kSamplesOfATask = 60;
constexpr int kSamplesOfANode = 6;
constexpr unsigned kStepsToFindAFault = 200;
// Heaps and numbers are so small that no terminating program of these tests comes near.
constexpr unsigned kStepsOfAnEndlessRun = 8192;

class RandomChoices : public interpret::Chooser {
 public:
  RandomChoices(const Program& program, Dice& dice) : program_(&program), dice_(&dice) {
    constexpr std::array<std::size_t, 5> kLeanings{0, 50, 50, 80, 100};
    leaning_ = dice.pick(kLeanings);
  }
  std::optional<bool> branch() override { return dice_->percent(leaning_); }
  std::optional<interpret::Value> value(Sort sort) override { return any_value(sort, *dice_); }
  // A low address, so that freed and dangling ones come back.
  std::optional<interpret::Allocation> allocation(const State& state) override {
    std::size_t number = 1 + dice_->below(4);
    while (state.heap.contains(id_at<interpret::Address>(number))) number += 1 + dice_->below(number);
    interpret::Allocation made{id_at<interpret::Address>(number), {}};
    for (const Field& field : program_->fields) made.slots.push_back(any_value(field.sort, *dice_));
    return made;
  }

 private:
  const Program* program_;
  Dice* dice_;
  std::size_t leaning_ = 0;
};

std::string describe(const State& state, const Program& program) {
  std::string text;
  for (std::size_t i = 0; i < state.store.size(); ++i) {
    text +=
        (i < program.variables.size() ? program.variables[i] : "?") + "=" + to_string(state.store[i]) + " ";
  }
  for (const auto& [address, cell] : state.heap) {
    text += interpret::to_string(address) + "->";
    for (const interpret::Value& value : cell) text += to_string(value) + " ";
  }
  return text;
}

}  // namespace

std::string Oracle::refute(const Task& task) {
  const kernel::Proof tables{task.definitions};
  for (const Heap& disjunct : task.specification.precondition) {
    std::string found = refute(task, tables, {opened(disjunct, 0), kernel::ProgramGoal{}}, kSamplesOfATask);
    if (!found.empty()) return found;
  }
  return "";
}

std::string Oracle::refute(const Task& task, const kernel::Proof& proof) {
  for (std::size_t i = 0; i < proof.nodes.size(); ++i) {
    if (std::holds_alternative<kernel::rule::LeftOr>(proof.nodes[i].rule))
      continue;  // Its heap means nothing.
    const std::string found = refute(task, proof, proof.nodes[i], kSamplesOfANode);
    if (!found.empty()) return "node " + std::to_string(i) + ": " + found;
  }
  return refute(task);
}

std::string Oracle::refute(const Task& task, const kernel::Proof& proof, const kernel::Node& node,
                           int samples) {
  std::vector<Var> variables;
  for (std::size_t i = 0; i < task.program.variables.size(); ++i)
    variables.push_back(task.program.variable(i));
  // The interpreter knows only program variables, so a lemma's parameters become further ones.
  const auto in_store = [&](Var var) {
    if (var.kind() != VarKind::parameter) return var;
    const auto position = static_cast<std::size_t>(std::ranges::find(variables, var) - variables.begin());
    if (position == variables.size()) variables.push_back(var);
    return Var(VarKind::program, static_cast<std::uint32_t>(position), var.sort());
  };
  const std::optional<PointId> point = kernel::point_of(node.goal);
  Formula conclusion;
  if (!point) conclusion = proof.conclusions[index(std::get<kernel::ConclusionId>(node.goal))];
  for (Heap& disjunct : conclusion) disjunct = disjunct.renamed(in_store);

  for (int i = 0; i < samples; ++i) {
    const std::optional<State> state = sample(node.heap, variables, proof.definitions, solver_, dice_);
    if (!state) continue;
    std::string found;
    if (point) {
      found = run(task, *point, *state);
    } else if (satisfies(*state, conclusion, proof.definitions, solver_, budget_) == interpret::Truth::no) {
      found = "the entailment fails";
    }
    if (!found.empty()) return found + " from " + describe(*state, task.program);
  }
  return "";
}

std::string Oracle::run(const Task& task, PointId point, State state) {
  const bool must_end = task.property == Property::termination;
  RandomChoices choices(task.program, dice_);
  std::pair<PointId, State> earlier;
  for (unsigned step = 1; step < (must_end ? kStepsOfAnEndlessRun : kStepsToFindAFault); ++step) {
    if (std::has_single_bit(step)) earlier = {point, state};
    const Status status = execute(task.program.at(point), task.program.fields, state, choices, point);
    const std::optional<Formula>& postcondition = task.specification.postcondition;
    if (status == Status::stopped || (status == Status::exited && !postcondition)) return "";
    if (status == Status::exited) {
      const auto truth = satisfies(state, *postcondition, task.definitions, solver_, budget_);
      return truth == interpret::Truth::no ? "a run breaks the postcondition" : "";
    }
    if (status != Status::running) return "a run faults";
    if (must_end && point == earlier.first && state == earlier.second) return "a run repeats itself";
  }
  return must_end ? "a run goes on and on" : "";
}

}  // namespace wp::test
