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
    if (const std::optional<Var> written = variable_written(command)) assigned.insert(*written);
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
      arrivals_(theorem.proof()) {}

HeadState::Setting ProofStates::setting(const Loop* loop) const {
  HeadState::Setting setting{task_->program, proof_->definitions, namer_, {}, {}};
  if (loop != nullptr) setting.cursors = cursors_of(*loop, task_->program);
  if (loop != nullptr && loop->invariant)
    setting.written.push_back({&*loop->invariant, &loop->invariant_names});
  const Specification& specification = task_->specification;
  setting.written.push_back({&specification.precondition, &specification.precondition_names});
  return setting;
}

HeadState ProofStates::at(NodeId node, const HeadState::Setting& setting) const {
  const kernel::Node& given = proof_->at(node);
  return {given.heap, liveness_.at(std::get<kernel::ProgramGoal>(given.goal).point), setting};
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

std::vector<HeadState> ProofStates::frames(PointId point, const HeadState::Setting& setting) const {
  std::vector<HeadState> states;
  for (const NodeId node : arrivals_.framing(point)) {
    const Heap frame{.atoms = frame_of(proof_->at(node))};
    if (!frame.atoms.empty()) add_case(states, {frame, liveness_.at(point), setting});
  }
  return states;
}

}  // namespace wp::render
