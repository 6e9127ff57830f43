#include "entail/derivation.hpp"

#include "entail/simplify.hpp"
#include "kernel/knowledge.hpp"
#include "linear/system.hpp"

namespace wp::entail {

Derivation::Derivation(const Task& task, Budget& budget)
    : task_(task),
      budget_(budget),
      liveness_(kernel::liveness_of(task, budget)),
      regions_{{kernel::own_postcondition(task)}} {}

const Formula& Derivation::conclusion(NodeId id) const {
  return conclusion(std::get<kernel::ConclusionId>(nodes_[index(id)].goal));
}

std::span<const Var> Derivation::pinned(const kernel::Goal& goal) {
  const auto* program = std::get_if<kernel::ProgramGoal>(&goal);
  if (program == nullptr) return conclusions_[index(std::get<kernel::ConclusionId>(goal))].variables;
  if (program->postcondition == kernel::kOwnPostcondition) return liveness_.at(program->point);
  Region& region = regions_[index(program->postcondition)];
  const auto [place, added] = region.live.try_emplace(program->point);
  if (added) {
    std::ranges::copy_if(region.variables, std::back_inserter(place->second), [&](Var var) {
      return var.kind() == VarKind::parameter || liveness_.is_live(program->point, var);
    });
  }
  return place->second;
}

bool Derivation::is_final(const kernel::Goal& goal) const {
  const std::optional<PointId> point = kernel::point_of(goal);
  if (!point || task_.specification.keepers) return false;
  const Command& command = task_.program.at(*point).command;
  return std::holds_alternative<command::Stop>(command) ||
         (std::holds_alternative<command::Exit>(command) && !task_.specification.postcondition);
}

kernel::PostconditionId Derivation::add_postcondition(kernel::Postcondition outlets,
                                                      std::vector<Var> variables) {
  regions_.push_back({std::move(outlets), std::move(variables)});
  return id_at<kernel::PostconditionId>(regions_.size() - 1);
}

kernel::ConclusionId Derivation::add_conclusion(Formula formula) {
  std::vector<Var> variables = free_variables(formula);
  conclusions_.push_back({std::move(formula), std::move(variables)});
  return id_at<kernel::ConclusionId>(conclusions_.size() - 1);
}

NodeId Derivation::add(Heap heap, kernel::Goal goal) {
  budget_.spend(1 + heap.atoms.size() / 4);
  nodes_.push_back({std::move(heap), goal, kernel::rule::Open{}});
  return id_at<NodeId>(nodes_.size() - 1);
}

NodeId Derivation::add_premise(Heap heap, kernel::Goal goal, bool check_integers) {
  if (!kernel::Knowledge(heap).contradictory() &&
      !(check_integers && !heap.facts.empty() && linear::System(budget_, heap.facts).contradictory())) {
    return add(is_final(goal) ? std::move(heap) : simplified(std::move(heap), pinned(goal)), goal);
  }
  const NodeId id = add(std::move(heap), goal);
  justify(id, kernel::rule::ExFalso{}, {});
  return id;
}

void Derivation::justify(NodeId id, kernel::Rule rule, std::vector<NodeId> premises) {
  node(id).rule = std::move(rule);
  node(id).premises = std::move(premises);
}

NodeId Derivation::advance(NodeId id, kernel::Rule rule, Heap premise) {
  const kernel::Goal goal = node(id).goal;
  const NodeId next = add(simplified(std::move(premise), pinned(goal)), goal);
  justify(id, std::move(rule), {next});
  return next;
}

Subgoals Derivation::apply(NodeId id, kernel::Rule rule, kernel::Inference inference) {
  Subgoals open;
  std::vector<NodeId> premises;
  for (kernel::Premise& premise : inference.premises) {
    kernel::Goal goal = node(id).goal;
    if (premise.point) std::get<kernel::ProgramGoal>(goal).point = *premise.point;
    const bool may_clash = !premise.flow.facts.empty() && premise.flow.overwrites.empty();
    premises.push_back(add_premise(std::move(premise.heap), goal, may_clash));
    if (is_open(premises.back())) open.push_back({premises.back(), std::move(premise.flow.origins)});
  }
  justify(id, std::move(rule), std::move(premises));
  return open;
}

Subgoals Derivation::cut(NodeId id, kernel::rule::Cut rule) {
  const kernel::Proof lemma_alone{
      {}, {conclusion(rule.lemma)}, {}, {{heap(rule.lemma), kernel::ConclusionId{0}}}};
  kernel::rule::Cut local = rule;
  local.lemma = NodeId{0};
  return apply(id, std::move(rule),
               kernel::cut(heap(id), local, lemma_alone, kernel::Arithmetic::on_trust()));
}

}  // namespace wp::entail
