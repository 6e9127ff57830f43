#include "kernel/certify.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "kernel/checker.hpp"
#include "kernel/slopes.hpp"
#include "kernel/tracking.hpp"
#include "kernel/well_formed.hpp"

namespace wp::kernel {
namespace {

std::uint64_t cost_of(const Node& node) { return 2 + node.heap.atoms.size() / 4; }

Passage passage_of(const Proof& proof, const Route& route, Property property, smt::Solver& solver) {
  Passage passage{{route.source}, slopes_of(proof, route, property, solver)};
  for (const Flow* flow : route.steps) passage.nodes.push_back(flow->target);
  return passage;
}

// A companion on a cycle along which nothing descends.
std::optional<NodeId> find_stall(const Proof& proof, const std::vector<Passage>& passages, Property property,
                                 Budget& budget) {
  if (passages.empty()) return std::nullopt;
  trace::Graph graph;
  std::map<NodeId, std::uint32_t> vertices;
  const auto vertex = [&](NodeId node) {
    const auto [place, added] = vertices.try_emplace(node, vertices.size());
    if (added) graph.measure_counts.push_back(measure_count(proof.at(node), property));
    return place->second;
  };
  for (const Passage& passage : passages) {
    graph.edges.push_back({vertex(passage.nodes.front()), vertex(passage.nodes.back()), passage.slopes});
  }
  const std::optional<trace::Lasso> lasso = trace::find_lasso(graph, budget);
  if (!lasso) return std::nullopt;
  return passages[lasso->cycle.front()].nodes.front();
}

}  // namespace

std::string to_string(Reason reason) {
  constexpr std::array kPhrases{
      "the proof is malformed",
      "the proof changes the definitions",
      "the proof does not start from the precondition",
      "the goal is left open",
      "the rule does not apply",
      "the rule has another number of premises",
      "a premise has the wrong right-hand side",
      "the heap is not contradictory",
      "the heap has no cell at that address",
      "the cell lacks that slot",
      "a fault is reachable",
      "the heap lacks an atom that the step needs",
      "the step loses an atom",
      "a fact about pointers does not follow",
      "a fact about integers does not follow",
      "the substitution touches a variable that the right-hand side reads",
      "a name is not fresh",
      "the nodes do not form a forest",
      "no measure descends along a cycle",
      "a run may leave the region elsewhere than at an outlet",
      "an outlet speaks of a variable that is never read again",
      "a cell may be out of the reach of all variables",
  };
  return kPhrases.at(index(reason));
}

bool Theorem::proves(const Task& task) const {
  return (claim_.property == task.property || claim_.property == Property::termination) &&
         claim_.program.points == task.program.points && claim_.program.records == task.program.records &&
         std::ranges::equal(claim_.program.procedures, task.program.procedures, {}, &Procedure::parameters,
                            &Procedure::parameters) &&
         std::ranges::equal(claim_.definitions, task.definitions, {}, &Predicate::rules, &Predicate::rules) &&
         claim_.specification.precondition == task.specification.precondition &&
         claim_.specification.keepers == task.specification.keepers &&
         claim_.specification.postcondition == task.specification.postcondition;
}

Liveness liveness_of(const Task& task, Budget& budget) { return {task, budget, Liveness::IdleReads::ignore}; }

std::variant<Theorem, Rejection> certify(const Task& task, Property property, Proof proof,
                                         smt::Solver& solver, Budget& budget) {
  Flows flows(proof.nodes.size());
  std::size_t at = 0;
  try {
    check_tables(task, proof);
    for (; at < proof.nodes.size(); ++at) check_node_data(task, proof, proof.nodes[at]);
    if (const std::optional<NodeId> node = find_tangle(proof))
      return Rejection{*node, Reason::not_a_tree, ""};
    const Liveness liveness = liveness_of(task, budget);
    const Checker checker(task, proof, liveness, Arithmetic(solver));
    at = 0;
    checker.check_outlets();
    checker.check_claim();
    for (; at < proof.nodes.size(); ++at) {
      budget.spend(cost_of(proof.nodes[at]));
      flows[at] = checker.check(id_at<NodeId>(at));
    }
    if (task.specification.keepers) {
      if (const std::optional<NodeId> node = find_loss(task, proof, liveness, budget))
        return Rejection{*node, Reason::lost_cell, ""};
    }
  } catch (const Refusal& refusal) {
    return Rejection{id_at<NodeId>(at), refusal.reason(), refusal.what()};
  }
  std::vector<Passage> passages;
  for (const Route& route : routes_of(proof, flows, budget)) {
    budget.spend(route.steps.size());
    passages.push_back(passage_of(proof, route, property, solver));
  }
  if (const std::optional<NodeId> node = find_stall(proof, passages, property, budget)) {
    return Rejection{*node, Reason::no_descent, ""};
  }
  Task claim = task;
  claim.property = property;
  return Theorem(std::move(claim), std::move(proof), std::move(passages));
}

std::vector<std::vector<Flow>> flows_of(const Task& task, const Proof& proof, Budget& budget) {
  return flows_of(task, proof, liveness_of(task, budget), budget);
}

std::vector<std::vector<Flow>> flows_of(const Task& task, const Proof& proof, const Liveness& liveness,
                                        Budget& budget) {
  const Checker checker(task, proof, liveness, Arithmetic::on_trust());
  Flows flows(proof.nodes.size());
  for (std::size_t i = 0; i < flows.size(); ++i) {
    budget.spend(cost_of(proof.nodes[i]));
    if (std::holds_alternative<rule::Open>(proof.nodes[i].rule)) continue;
    try {
      flows[i] = checker.check(id_at<NodeId>(i));
    } catch (const Refusal&) {
      flows[i].clear();
    }
  }
  return flows;
}

}  // namespace wp::kernel
