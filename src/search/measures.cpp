#include "search/measures.hpp"

#include <algorithm>

#include "kernel/certify.hpp"
#include "search/cell_ranking.hpp"
#include "search/value_ranking.hpp"

namespace wp::search {
namespace {

std::vector<Fact> tests_in(const Component& component, const kernel::Proof& proof, const Program& program) {
  std::vector<Fact> tests;
  for (const Component::Edge& edge : component.edges) {
    for (std::size_t k = 0; k < edge.route->steps.size(); ++k) {
      const Point& point =
          program.at(std::get<kernel::ProgramGoal>(proof.at(edge.route->node_before(k)).goal).point);
      const auto* branch = std::get_if<command::Branch>(&point.command);
      const Fact* test = branch != nullptr ? std::get_if<Fact>(&branch->condition) : nullptr;
      if (test == nullptr || branch->origin != command::Branch::Origin::conditional) continue;
      if (linear::constraint_of(*test) && std::ranges::count(tests, *test) == 0) tests.push_back(*test);
    }
  }
  return tests;
}

Stall stall_in(const Component& component, const ValueRanker& values, std::vector<Fact> tests) {
  Stall stall{.tests = std::move(tests)};
  for (const linear::Form& term : values.falling_terms())
    stall.turning_points.push_back(linear::fact_of({term}));
  for (const Component::Edge* edge : component.some_cycle()) {
    for (std::size_t k = 0; k < edge->route->steps.size(); ++k)
      stall.cycle.push_back(edge->route->node_before(k));
  }
  return stall;
}

bool may_have_cycles(const kernel::Proof& proof, Property property) {
  return std::ranges::any_of(proof.nodes, [&](const kernel::Node& node) {
    return std::holds_alternative<kernel::ConclusionId>(node.goal) ||
           (property == Property::termination && std::holds_alternative<kernel::rule::Backlink>(node.rule));
  });
}

}  // namespace

std::optional<Stall> add_measures(kernel::Proof& proof, const Task& task, smt::Solver& solver,
                                  Budget& budget) {
  if (!may_have_cycles(proof, task.property)) return std::nullopt;
  const kernel::Flows flows = kernel::flows_of(task, proof, budget);
  const std::vector<kernel::Route> routes = routes_of(proof, flows, budget);
  std::vector<const kernel::Route*> of_program;
  for (const kernel::Route& route : routes) {
    kernel::Node& node = proof.nodes[index(route.source)];
    if (std::holds_alternative<kernel::ProgramGoal>(node.goal)) {
      of_program.push_back(&route);
    } else if (node.measures.empty()) {
      node.measures = measures_of_entailment(node.heap);
    }
  }
  if (task.property == Property::safety) return std::nullopt;
  for (std::vector<Component> pending = components_of(of_program); !pending.empty();) {
    const Component component = std::move(pending.back());
    pending.pop_back();
    std::optional<Ranking> ranking = rank_by_cells(proof, component, budget);
    if (!ranking) {
      const ValueRanker values(proof, component, budget);
      ranking = values.by_bounds();
      if (!ranking) ranking = values.by_synthesis(solver);
      if (!ranking) return stall_in(component, values, tests_in(component, proof, task.program));
    }
    for (std::size_t i = 0; i < component.companions.size(); ++i) {
      proof.nodes[index(component.companions[i])].measures.push_back(std::move(ranking->measures[i]));
    }
    std::ranges::move(ranking->rest, std::back_inserter(pending));
  }
  return std::nullopt;
}

}  // namespace wp::search
