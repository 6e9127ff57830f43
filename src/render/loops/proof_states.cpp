#include "render/loops/proof_states.hpp"

#include <algorithm>
#include <set>

#include "program/print.hpp"
#include "render/proof/proof_view.hpp"

namespace wp::render {
namespace {

constexpr std::size_t kMostCasesJoined = 8;  // The work is cubic, and more are not read anyway.

void add_case(std::vector<HeadState>& states, HeadState state) {
  if (std::ranges::any_of(states, [&](const HeadState& known) { return state.is_case_of(known); })) return;
  std::erase_if(states, [&](const HeadState& known) { return known.is_case_of(state); });
  // Two cases that only a test has told apart become one again.
  for (std::size_t at = 0; states.size() < kMostCasesJoined && at < states.size(); ++at) {
    std::optional<HeadState> both = state.widened_by(states[at]);
    if (!both) both = states[at].widened_by(state);
    if (both && state.is_case_of(*both) && states[at].is_case_of(*both))
      return add_case(states, std::move(*both));
  }
  states.push_back(std::move(state));
}

}  // namespace

std::vector<Var> cursors_of(const Loop& loop, const Program& program) {
  const Line* test = line_of(loop.head, program);
  const Line* closing = test + 1;
  while (closing->depth > test->depth) ++closing;
  std::vector<Var> tested;
  std::set<Var> assigned;
  for (std::size_t position = index(loop.head); position < index(closing->first); ++position) {
    const Command& command = program.points[position].command;
    if (position < index(test->end)) std::ranges::copy(variables_read(command), std::back_inserter(tested));
    for (const Var written : variables_written(command)) assigned.insert(written);
  }
  std::erase_if(tested, [&](Var var) { return !assigned.contains(var); });
  tested.insert(tested.end(), assigned.begin(), assigned.end());
  return tested;
}

ProofStates::ProofStates(const Task& task, const kernel::Theorem& theorem)
    : task_(&task),
      proof_(&theorem.proof()),
      liveness_(task, unlimited_),
      namer_(task.program),
      arrivals_(theorem.proof()),
      summaries_(call_summaries(task.program, theorem.proof(), namer_)) {
  for (const CallSummary& summary : summaries_) by_postcondition_.emplace(summary.postcondition, &summary);
}

std::span<const CallSummary> ProofStates::summaries_of(const Procedure& procedure) const {
  return std::ranges::equal_range(summaries_, &procedure, std::less(), &CallSummary::procedure);
}

HeadState::Setting ProofStates::setting(const Loop* loop) const {
  HeadState::Setting setting{task_->program, proof_->definitions, namer_, {}, {}};
  if (loop != nullptr) setting.cursors = cursors_of(*loop, task_->program);
  if (loop != nullptr && loop->invariant)
    setting.written.push_back({&*loop->invariant, &loop->invariant_names});
  const Specification& specification = task_->specification;
  setting.written.push_back({&specification.precondition, &specification.precondition_names});
  return setting;
}

const Constants& ProofStates::constants_at(NodeId node) const {
  static const Constants kNone;
  const auto& goal = std::get<kernel::ProgramGoal>(proof_->at(node).goal);
  const auto found = by_postcondition_.find(goal.postcondition);
  if (found == by_postcondition_.end()) return kNone;
  const CallSummary& summary = *found->second;
  return goal.point == summary.procedure->entry ? summary.at_entry : summary.in_body;
}

HeadState ProofStates::restated(const Heap& heap, NodeId node, const HeadState::Setting& setting) const {
  const Constants& constants = constants_at(node);
  const PointId point = std::get<kernel::ProgramGoal>(proof_->at(node).goal).point;
  return {constants.applied_to(heap), constants.among(liveness_.at(point)), setting, constants.names};
}

std::string ProofStates::fall_of(NodeId companion, std::size_t measure,
                                 const HeadState::Setting& setting) const {
  kernel::Measure measured = proof_->at(companion).measures[measure];
  if (auto* value = std::get_if<kernel::measure::Value>(&measured)) {
    value->term = value->term.renamed(std::cref(constants_at(companion).parameters));
    for (Expr& rival : value->rivals) rival = rival.renamed(std::cref(constants_at(companion).parameters));
  }
  return at(companion, setting).fall_of(measured);
}

HeadState ProofStates::at(NodeId node, const HeadState::Setting& setting) const {
  return restated(proof_->at(node).heap, node, setting);
}

std::vector<HeadState> ProofStates::at(const std::vector<NodeId>& nodes,
                                       const HeadState::Setting& setting) const {
  std::vector<HeadState> states;
  for (const NodeId node : nodes) add_case(states, at(node, setting));
  return states;
}

std::vector<HeadState> ProofStates::at(PointId point, const Formula& formula,
                                       const HeadState::Setting& setting) const {
  std::vector<HeadState> states;
  for (const Heap& heap : formula) add_case(states, {opened(heap, 0), liveness_.at(point), setting});
  return states;
}

std::vector<HeadState> ProofStates::frames(const std::vector<NodeId>& rules,
                                           const HeadState::Setting& setting) const {
  std::vector<HeadState> states;
  for (const NodeId node : rules) {
    const Heap frame{.atoms = frame_of(proof_->at(node))};
    if (!frame.atoms.empty()) add_case(states, restated(frame, node, setting));
  }
  return states;
}

ProofStates::Contract ProofStates::contract(const CallSummary& summary) const {
  HeadState::Setting shared = setting(nullptr);
  const auto cases_of = [&](const Formula& heaps, const Constants& constants,
                            std::span<const Var> variables) {
    std::vector<HeadState> states;
    for (const Heap& heap : heaps)
      add_case(states, {constants.applied_to(heap), constants.among(variables), shared, constants.names});
    std::vector<Case> cases;
    cases.reserve(states.size());
    for (const HeadState& state : states) cases.push_back({state.tokens(), state.picture(), state.heap()});
    return cases;
  };
  Formula before;
  for (const NodeId entry : summary.entries) before.push_back(proof_->at(entry).heap);
  Formula after;
  for (const Heap& heap : proof_->postconditions[index(summary.postcondition)].front().formula.value())
    after.push_back(opened(heap, heap.next_index(VarKind::logical)));

  Contract contract{cases_of(before, summary.at_entry, summary.procedure->parameters), {}};
  // One primed name in both formulas would seem to be one value.
  for (const Case& each : contract.precondition) {
    for (const Token& token : each.tokens) {
      if (token.text.ends_with('\'')) add_once(shared.avoided, token.text);
    }
  }
  contract.postcondition = cases_of(after, summary.at_return, summary.procedure->results);
  return contract;
}

}  // namespace wp::render
