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
  for (const CallSummary& summary : summaries_) constants_.emplace(summary.postcondition, &summary.in_body);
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

HeadState ProofStates::restated(const Heap& heap, NodeId node, const HeadState::Setting& setting) const {
  const auto& goal = std::get<kernel::ProgramGoal>(proof_->at(node).goal);
  const auto found = constants_.find(goal.postcondition);
  if (found == constants_.end()) return {heap, liveness_.at(goal.point), setting};
  const Constants& constants = *found->second;
  return {constants.applied_to(heap), constants.among(liveness_.at(goal.point)), setting, constants.names};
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

std::vector<HeadState> ProofStates::precondition(const CallSummary& summary,
                                                 const HeadState::Setting& setting) const {
  const Constants& constants = summary.in_contract;
  const std::vector<Var> live = constants.among(summary.procedure->parameters);
  std::vector<HeadState> states;
  for (const NodeId entry : summary.entries)
    add_case(states, {constants.applied_to(proof_->at(entry).heap), live, setting, constants.names});
  return states;
}

std::vector<HeadState> ProofStates::postcondition(const CallSummary& summary,
                                                  const HeadState::Setting& setting) const {
  const Constants& constants = summary.in_contract;
  const std::vector<Var> live = constants.among(summary.procedure->results);
  std::vector<HeadState> states;
  for (const Heap& heap : proof_->postconditions[index(summary.postcondition)].front().formula.value())
    add_case(states, {constants.applied_to(opened(heap, heap.next_index(VarKind::logical))), live, setting,
                      constants.names});
  return states;
}

}  // namespace wp::render
