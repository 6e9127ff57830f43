#include "kernel/checker.hpp"

#include <algorithm>

namespace wp::kernel {
namespace {

// The precondition's disjuncts, as premises at the start of the program.
Inference left_or(const Task& task) {
  Inference inference;
  for (const Heap& disjunct : task.specification.precondition) {
    Premise& premise = inference.premises.emplace_back();
    extend(premise, opened(disjunct, 0), {Origin::Kind::allocated});
  }
  return inference;
}

const ProgramGoal& program_of(const Node& node) {
  const auto* goal = std::get_if<ProgramGoal>(&node.goal);
  if (goal == nullptr) throw Refusal(Reason::wrong_rule, "the goal is an entailment");
  return *goal;
}

// The postcondition may also tolerate further cells.
bool states_contract(const Heap& heap, const Postcondition& postcondition, const Procedure& procedure) {
  return std::ranges::any_of(procedure.contracts, [&](const Contract& contract) {
    Formula tolerant = contract.postcondition;
    for (Heap& disjunct : tolerant) disjunct.partial = true;
    return (postcondition == Postcondition{{procedure.exit, contract.postcondition}} ||
            postcondition == Postcondition{{procedure.exit, tolerant}}) &&
           std::ranges::any_of(contract.precondition,
                               [&](const Heap& disjunct) { return heap == opened(disjunct, 0); });
  });
}

std::vector<Var> variables_of(const Outlet& outlet) {
  return outlet.formula ? free_variables(*outlet.formula) : std::vector<Var>();
}

}  // namespace

bool tolerates_frame(const Formula& formula) { return std::ranges::all_of(formula, &Heap::partial); }

bool tolerates_frame(const Postcondition& postcondition) {
  return std::ranges::all_of(postcondition, [](const Outlet& outlet) {
    return !outlet.formula || tolerates_frame(*outlet.formula);
  });
}

Checker::Checker(const Task& task, const Proof& proof, const Liveness& liveness, Arithmetic arithmetic)
    : task_(task), proof_(proof), liveness_(liveness), arithmetic_(arithmetic) {
  for (const Postcondition& postcondition : proof.postconditions) {
    std::vector<Var>& vars = outlet_variables_.emplace_back();
    for (const Outlet& outlet : postcondition)
      std::ranges::copy(variables_of(outlet), std::back_inserter(vars));
    sort_unique(vars);
  }
}

// A substitution may move any program variable that is not live, so no outlet may depend on one.
void Checker::check_outlets() const {
  for (const Postcondition& postcondition : proof_.postconditions) {
    for (const Outlet& outlet : postcondition) {
      for (const Var var : variables_of(outlet))
        require(var.kind() != VarKind::program || liveness_.is_live(outlet.point, var),
                Reason::dead_variable);
    }
  }
}

void Checker::check_claim() const {
  const Node& root = proof_.nodes.front();
  require(root.goal == Goal(ProgramGoal{PointId{0}, kOwnPostcondition}), Reason::wrong_claim);
  if (std::holds_alternative<rule::LeftOr>(root.rule)) return;
  try {
    for (Premise& disjunct : left_or(task_).premises)
      weaken(std::move(disjunct), root.heap, Loss::nothing, arithmetic_);
  } catch (const Refusal&) {
    throw Refusal(Reason::wrong_claim);
  }
}

std::vector<Flow> Checker::check(NodeId id) const {
  const Node& node = proof_.at(id);
  require(id == NodeId{0} || !std::holds_alternative<rule::LeftOr>(node.rule), Reason::wrong_rule,
          "only the claim has disjuncts");
  Inference inference = infer(node);
  require(inference.premises.size() == node.premises.size(), Reason::wrong_premise_count);
  std::vector<Flow> flows;
  for (std::size_t i = 0; i < node.premises.size(); ++i) {
    flows.push_back(connect(node, std::move(inference.premises[i]), node.premises[i]));
  }
  std::ranges::move(inference.lemma_uses, std::back_inserter(flows));
  return flows;
}

Inference Checker::infer(const Node& node) const {
  const Heap& heap = node.heap;
  return std::visit(
      Overloaded{
          [&](const rule::Open&) -> Inference { throw Refusal(Reason::open_goal); },
          [&](const rule::LeftOr&) { return left_or(task_); },
          [&](const rule::ExFalso&) { return ex_falso(heap, arithmetic_); },
          [&](const rule::Unfold& rule) { return unfold(heap, rule, proof_.definitions); },
          [&](const rule::SplitPointers& rule) { return split(heap, rule); },
          [&](const rule::SplitIntegers& rule) { return split(heap, rule); },
          [&](const rule::Execute&) { return run(heap, program_of(node)); },
          [&](const rule::Simplify&) { return instantiate(node, {}); },
          [&](const rule::Frame&) { return instantiate(node, {}); },
          [&](const rule::Subst& rule) { return instantiate(node, rule.substitution); },
          [&](const rule::Backlink& rule) { return instantiate(node, rule.substitution); },
          [&](const rule::Fold& rule) { return fold(heap, rule, proof_, arithmetic_); },
          [&](const rule::Cut& rule) { return cut(heap, rule, proof_, arithmetic_); },
          [&](const rule::Identity& rule) {
            const auto* conclusion = std::get_if<ConclusionId>(&node.goal);
            if (conclusion == nullptr) throw Refusal(Reason::wrong_rule, "the goal is a program");
            return identity(heap, rule, proof_.conclusions[index(*conclusion)], arithmetic_);
          },
          [&](const rule::Local& rule) { return local(heap, program_of(node), rule, proof_, task_.program); },
          [&](const rule::Call& rule) {
            return call(heap, program_of(node).point, rule, proof_.postconditions[index(rule.postcondition)],
                        task_.program);
          },
      },
      node.rule);
}

//                                H |- B
//   ------------  Empty   ---------------  Post
//   H |- q {q: }           H |- q {q: B}
Inference Checker::run(const Heap& heap, const ProgramGoal& goal) const {
  const Postcondition& postcondition = proof_.postconditions[index(goal.postcondition)];
  const Procedure* procedure = procedure_at(task_.program, goal.point);
  if (procedure != nullptr && procedure->is_granted) {
    require(goal.point == procedure->entry && states_contract(heap, postcondition, *procedure),
            Reason::wrong_rule, "no contract says so");
    return {};
  }
  const Outlet* outlet = outlet_at(postcondition, goal.point);
  if (outlet == nullptr) return execute(heap, goal.point, task_.program);
  Inference inference;
  if (outlet->formula) {
    Premise& entailment = inference.premises.emplace_back(unchanged(heap));
    entailment.conclusion = &*outlet->formula;
    entailment.flow.runs_program = true;
  }
  return inference;
}

//     H |- G
//   ---------  Subst and Backl, if s leaves alone what G reads. Simplify and Frame substitute nothing.
//   H[s] |- G
Inference Checker::instantiate(const Node& node, const Substitution& substitution) const {
  for (const auto& [from, to] : substitution.entries()) {
    require(from == to || !reads(node.goal, from), Reason::live_variable);
  }
  Inference inference;
  inference.premises.emplace_back(unchanged(node.heap)).flow.substitution = substitution;
  return inference;
}

bool Checker::reads(const Goal& goal, Var var) const {
  if (var.kind() == VarKind::logical) return false;
  if (const auto* program = std::get_if<ProgramGoal>(&goal)) {
    return var.kind() == VarKind::program
               ? liveness_.is_live(program->point, var)
               : std::ranges::binary_search(outlet_variables_[index(program->postcondition)], var);
  }
  return std::ranges::binary_search(free_variables(proof_.conclusions[index(std::get<ConclusionId>(goal))]),
                                    var);
}

bool Checker::is_tolerant(const Goal& goal) const {
  if (const auto* program = std::get_if<ProgramGoal>(&goal))
    return !task_.specification.keepers &&
           tolerates_frame(proof_.postconditions[index(program->postcondition)]);
  return tolerates_frame(proof_.conclusions[index(std::get<ConclusionId>(goal))]);
}

Flow Checker::connect(const Node& node, Premise premise, NodeId target) const {
  const Node& stated = proof_.at(target);
  if (premise.conclusion != nullptr) {
    const auto* conclusion = std::get_if<ConclusionId>(&stated.goal);
    require(conclusion != nullptr && proof_.conclusions[index(*conclusion)] == *premise.conclusion,
            Reason::wrong_goal);
  } else {
    Goal wanted = node.goal;
    if (premise.point) std::get<ProgramGoal>(wanted).point = *premise.point;
    if (premise.postcondition) std::get<ProgramGoal>(wanted).postcondition = *premise.postcondition;
    require(stated.goal == wanted, Reason::wrong_goal);
  }
  Loss allowed = Loss::nothing;
  if (is_tolerant(stated.goal)) {
    allowed = std::holds_alternative<rule::Frame>(node.rule) ? Loss::atoms : Loss::unlisted_cells;
  }
  premise.flow.target = target;
  if (premise.flow.substitution.entries().empty())
    return weaken(std::move(premise), stated.heap, allowed, arithmetic_);
  const Heap instance = stated.heap.renamed(std::cref(premise.flow.substitution));
  return weaken(std::move(premise), instance, allowed, arithmetic_);
}

}  // namespace wp::kernel
