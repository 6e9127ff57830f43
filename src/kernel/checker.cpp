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

}  // namespace

bool tolerates_frame(const Goal& goal, const Task& task, const Proof& proof) {
  const auto all_partial = [](const Formula& formula) {
    return std::ranges::all_of(formula, &Heap::partial);
  };
  if (const auto* conclusion = std::get_if<ConclusionId>(&goal)) {
    return all_partial(proof.conclusions[index(*conclusion)]);
  }
  return !task.specification.postcondition || all_partial(*task.specification.postcondition);
}

void Checker::check_claim() const {
  const Node& root = proof_.nodes.front();
  require(root.goal == Goal(PointId{0}), Reason::wrong_claim);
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
  return std::visit(Overloaded{
                        [&](const rule::Open&) -> Inference { throw Refusal(Reason::open_goal); },
                        [&](const rule::LeftOr&) { return left_or(task_); },
                        [&](const rule::ExFalso&) { return ex_falso(heap, arithmetic_); },
                        [&](const rule::Unfold& rule) { return unfold(heap, rule, proof_.definitions); },
                        [&](const rule::SplitPointers& rule) { return split(heap, rule); },
                        [&](const rule::SplitIntegers& rule) { return split(heap, rule); },
                        [&](const rule::Execute&) { return run(node); },
                        [&](const rule::Simplify&) { return instantiate(node, {}); },
                        [&](const rule::Frame&) { return instantiate(node, {}); },
                        [&](const rule::Subst& rule) { return instantiate(node, rule.substitution); },
                        [&](const rule::Backlink& rule) { return instantiate(node, rule.substitution); },
                        [&](const rule::Fold& rule) { return fold(heap, rule, proof_, arithmetic_); },
                        [&](const rule::Cut& rule) { return cut(heap, rule, proof_, arithmetic_); },
                        [&](const rule::Identity& rule) {
                          const auto* conclusion = std::get_if<ConclusionId>(&node.goal);
                          if (conclusion == nullptr)
                            throw Refusal(Reason::wrong_rule, "the goal is a program");
                          return identity(heap, rule, proof_.conclusions[index(*conclusion)], arithmetic_);
                        },
                    },
                    node.rule);
}

//                H |- postcondition
//   ----  Empty  ------------------  Post
//   H |-                H |-
Inference Checker::run(const Node& node) const {
  const auto* point = std::get_if<PointId>(&node.goal);
  if (point == nullptr) throw Refusal(Reason::wrong_rule, "the goal is an entailment");
  Inference inference = execute(node.heap, *point, task_.program);
  if (std::holds_alternative<command::Exit>(task_.program.at(*point).command) &&
      task_.specification.postcondition) {
    inference.premises.emplace_back(unchanged(node.heap)).flow.runs_program = true;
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
  if (const auto* point = std::get_if<PointId>(&goal)) return liveness_.is_live(*point, var);
  return std::ranges::binary_search(free_variables(proof_.conclusions[index(std::get<ConclusionId>(goal))]),
                                    var);
}

Flow Checker::connect(const Node& node, Premise premise, NodeId target) const {
  const Node& stated = proof_.at(target);
  if (premise.flow.runs_program && !premise.point) {
    const auto* conclusion = std::get_if<ConclusionId>(&stated.goal);
    require(
        conclusion != nullptr && proof_.conclusions[index(*conclusion)] == task_.specification.postcondition,
        Reason::wrong_goal);
  } else {
    require(stated.goal == (premise.point ? Goal(*premise.point) : node.goal), Reason::wrong_goal);
  }
  Loss allowed = Loss::nothing;
  if (tolerates_frame(node.goal, task_, proof_)) {
    allowed = std::holds_alternative<rule::Frame>(node.rule) ? Loss::atoms : Loss::unlisted_cells;
  }
  premise.flow.target = target;
  if (premise.flow.substitution.entries().empty())
    return weaken(std::move(premise), stated.heap, allowed, arithmetic_);
  const Heap instance = stated.heap.renamed(std::cref(premise.flow.substitution));
  return weaken(std::move(premise), instance, allowed, arithmetic_);
}

}  // namespace wp::kernel
