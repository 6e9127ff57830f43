#include "soundness/oracle.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "interpret/machine.hpp"
#include "interpret/satisfies.hpp"
#include "shape/satisfiability.hpp"
#include "soundness/sampler.hpp"

namespace wp::test {
namespace {

using interpret::State;
using interpret::Status;

constexpr int kSamplesOfATask = 60;
constexpr int kSamplesOfANode = 6;
constexpr int kDrawsPerSample = 20;  // Most draws of a heap with many pure facts break one.
constexpr unsigned kStepsToFindAFault = 200;
// Heaps and numbers are so small that no terminating program of these tests comes near.
constexpr unsigned kStepsOfAnEndlessRun = 8192;

class RandomChoices : public interpret::Chooser {
 public:
  RandomChoices(const State& state, Dice& dice) : state_(&state), dice_(&dice) {
    constexpr std::array<std::size_t, 5> kLeanings{0, 50, 50, 80, 100};
    leaning_ = dice.pick(kLeanings);
  }
  std::optional<bool> branch() override { return dice_->percent(leaning_); }
  std::optional<interpret::Value> value(Sort sort) override { return any_value(sort, *dice_); }
  // A low address, so that freed and dangling ones come back.
  std::optional<interpret::Allocation> allocation(const Record& record) override {
    std::size_t number = 1 + dice_->below(4);
    while (state_->heap.contains(id_at<interpret::Address>(number))) number += 1 + dice_->below(number);
    interpret::Allocation made{id_at<interpret::Address>(number), {}};
    for (const Sort sort : record.sorts) made.slots.push_back(any_value(sort, *dice_));
    return made;
  }

 private:
  const State* state_;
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
  const auto* program = std::get_if<kernel::ProgramGoal>(&node.goal);
  Formula conclusion;
  kernel::Postcondition outlets;
  if (program == nullptr) {
    conclusion = proof.conclusions[index(std::get<kernel::ConclusionId>(node.goal))];
  } else if (program->postcondition != kernel::kOwnPostcondition) {
    outlets = proof.postconditions[index(program->postcondition)];
  }
  for (Heap& disjunct : conclusion) disjunct = disjunct.renamed(in_store);
  for (kernel::Outlet& outlet : outlets) {
    for (Heap& disjunct : outlet.formula.value()) disjunct = disjunct.renamed(in_store);
  }

  int states = 0;
  for (int draws = 0; states < samples && draws < samples * kDrawsPerSample; ++draws) {
    if (draws == samples && states == 0 &&
        shape::satisfiability({node.heap}, proof.definitions, solver_, budget_) ==
            smt::Answer::unsatisfiable) {
      return "";
    }
    const std::optional<State> state = sample(node.heap, variables, proof.definitions, solver_, dice_);
    if (!state) continue;
    ++states;
    std::string found;
    if (program != nullptr) {
      found = run(task, proof, outlets, program->point, *state);
    } else if (fails(*state, conclusion, proof.definitions)) {
      found = "the entailment fails";
    }
    if (!found.empty()) return found + " from " + describe(*state, task.program);
  }
  ++(states == 0 ? sequents_.missed : sequents_.tried);
  return "";
}

bool Oracle::fails(const State& state, const Formula& formula, const Definitions& definitions) {
  return satisfies(state, formula, definitions, solver_, budget_) == interpret::Truth::no;
}

// With no outlets, the run goes to the end of the program, and the task's own postcondition must hold.
std::string Oracle::run(const Task& task, const kernel::Proof& proof, const kernel::Postcondition& outlets,
                        PointId point, State state) {
  const bool must_end = task.property == Property::termination;
  RandomChoices choices(state, dice_);
  std::pair<PointId, State> earlier;
  for (unsigned step = 1; step < (must_end ? kStepsOfAnEndlessRun : kStepsToFindAFault); ++step) {
    const auto outlet = std::ranges::find(outlets, point, &kernel::Outlet::point);
    if (outlet != outlets.end() && state.stack.empty())
      return fails(state, outlet->formula.value(), proof.definitions) ? "a run breaks an outlet's formula"
                                                                      : "";
    const auto* check = std::get_if<command::Check>(&task.program.at(point).command);
    if (check != nullptr && fails(state, check->formula, task.definitions))
      return "a run fails a heap assertion";
    if (std::has_single_bit(step)) earlier = {point, state};
    const Status status = execute(task.program, point, state, choices);
    if (status == Status::exited && !outlets.empty()) return "a run passes all outlets";
    const std::optional<Formula>& postcondition = task.specification.postcondition;
    if (status == Status::stopped || (status == Status::exited && !postcondition)) return "";
    if (status == Status::exited)
      return fails(state, *postcondition, task.definitions) ? "a run breaks the postcondition" : "";
    if (status != Status::running) return "a run faults";
    if (must_end && point == earlier.first && state == earlier.second) return "a run repeats itself";
  }
  return must_end ? "a run goes on and on" : "";
}

}  // namespace wp::test
