#include "kernel/slopes.hpp"

#include <algorithm>
#include <map>
#include <ranges>

namespace wp::kernel {
namespace {

// Atoms before and after an unfolding or a regrouping. Those after cover no more cells than those before.
struct Part {
  std::vector<AtomIndex> predicates_before, predicates_after;
  std::int32_t cells_exposed = 0;  // Points-to atoms after, less those before.
};

std::vector<Part> parts_of(const Flow& flow, const Heap& before, const Heap& after) {
  std::vector<Part> parts(flow.groups.size());
  for (std::size_t g = 0; g < parts.size(); ++g) {
    for (const AtomIndex i : flow.groups[g]) {
      if (before.atoms[i].is_cell()) {
        --parts[g].cells_exposed;
      } else {
        parts[g].predicates_before.push_back(i);
      }
    }
  }
  for (AtomIndex j = 0; j < flow.origins.size(); ++j) {
    const auto [kind, source] = flow.origins[j];
    if (kind == Origin::Kind::same || kind == Origin::Kind::allocated) continue;
    if (parts.empty()) parts.push_back({{source}});  // A rule unfolds one atom, and then regroups none.
    Part& part = parts[kind == Origin::Kind::unfolded ? 0 : source];
    if (after.atoms[j].is_cell()) {
      ++part.cells_exposed;
    } else {
      part.predicates_after.push_back(j);
    }
  }
  return parts;
}

std::int32_t heaviest(const std::vector<AtomIndex>& atoms, const Weights& weights) {
  std::int32_t most = 0;
  for (const AtomIndex i : atoms) most = std::max(most, weights[i]);
  return most;
}

// The least weights at each node of the route.
std::vector<Weights> needs_along(const Proof& proof, const Route& route, const Weights& at_target) {
  std::vector<Weights> needs(route.steps.size() + 1);
  needs.back() = at_target;
  for (std::size_t k = route.steps.size(); k-- > 0;) {
    const Flow& flow = *route.steps[k];
    const Heap& before = proof.at(route.node_before(k)).heap;
    needs[k].resize(before.atoms.size());
    for (std::size_t j = 0; j < flow.origins.size(); ++j) {
      if (flow.origins[j].kind == Origin::Kind::same) needs[k][flow.origins[j].index] = needs[k + 1][j];
    }
    for (const Part& part : parts_of(flow, before, proof.at(flow.target).heap)) {
      for (const AtomIndex i : part.predicates_before)
        needs[k][i] = heaviest(part.predicates_after, needs[k + 1]);
    }
  }
  return needs;
}

}  // namespace

std::optional<Ancestor> ancestor_of(const Route& route, AtomIndex atom) {
  Ancestor ancestor{atom};
  for (const Flow* flow : std::views::reverse(route.steps)) {
    const Origin origin = flow->origins[ancestor.atom];
    if (origin.kind != Origin::Kind::same && origin.kind != Origin::Kind::unfolded) return std::nullopt;
    ancestor = {origin.index, ancestor.is_unfolded || origin.kind == Origin::Kind::unfolded};
  }
  return ancestor;
}

Weights needed_weights(const Proof& proof, const Route& route, const Weights& at_target) {
  return std::move(needs_along(proof, route, at_target).front());
}

// Give a part's predicates after the step one weight w, at most that of each before it. Their count then
// falls by at least w for each cell exposed, and rises by at most w for each cell folded in. So a step that
// folds cells in takes the least w that will do, and any other step the greatest.
std::optional<std::int64_t> count_growth(const Proof& proof, const Route& route, const Weights& at_source,
                                         const Weights& at_target) {
  const std::vector<Weights> needs = needs_along(proof, route, at_target);
  if (!std::ranges::equal(needs.front(), at_source, std::less_equal<>())) return std::nullopt;
  Weights weights = at_source;
  std::int64_t growth = 0;
  for (std::size_t k = 0; k < route.steps.size(); ++k) {
    const Flow& flow = *route.steps[k];
    Weights next(flow.origins.size());
    for (std::size_t j = 0; j < next.size(); ++j) {
      if (flow.origins[j].kind == Origin::Kind::same) next[j] = weights[flow.origins[j].index];
      if (flow.origins[j].kind == Origin::Kind::allocated && needs[k + 1][j] > 0) return std::nullopt;
    }
    for (const Part& part : parts_of(flow, proof.at(route.node_before(k)).heap, proof.at(flow.target).heap)) {
      std::int32_t weight = heaviest(part.predicates_after, needs[k + 1]);
      if (part.cells_exposed >= 0 && !part.predicates_before.empty()) {
        weight = weights[*std::ranges::min_element(part.predicates_before, {},
                                                   [&](AtomIndex i) { return weights[i]; })];
      }
      for (const AtomIndex j : part.predicates_after) next[j] = weight;
      growth -= std::int64_t{weight} * part.cells_exposed;
    }
    weights = std::move(next);
  }
  return growth;
}

IntegerRelation integer_relation(const Proof& proof, const Route& route, const std::vector<Var>& at_source,
                                 const std::vector<Var>& at_target) {
  std::map<Var, Var> symbols;
  std::uint32_t symbol_count = 0;
  const auto symbol = [&](Var var) {
    const auto [place, added] = symbols.try_emplace(var, VarKind::logical, symbol_count, var.sort());
    if (added) ++symbol_count;
    return place->second;
  };
  IntegerRelation relation;
  for (const Var var : at_source) relation.before.set(var, symbol(var));
  for (const Fact& fact : proof.at(route.source).heap.facts) relation.facts.push_back(fact.renamed(symbol));
  for (const Flow* flow : route.steps) {
    symbols.erase(symbols.lower_bound(Var(VarKind::logical, flow->first_fresh)), symbols.end());
    for (const auto& [variable, earlier] : flow->overwrites) {
      if (!variable.is_integer()) continue;
      symbols.insert_or_assign(earlier, symbol(variable));
      symbols.erase(variable);
    }
    for (const Fact& fact : flow->facts) relation.facts.push_back(fact.renamed(symbol));
    std::vector<VarPair> images;
    for (const auto& [from, to] : flow->substitution.entries()) {
      if (from.is_integer()) images.emplace_back(from, symbol(to));
    }
    for (const auto& [from, image] : images) symbols.insert_or_assign(from, image);
  }
  for (const Var var : at_target) relation.after.set(var, symbol(var));
  return relation;
}

namespace {

// Nothing if the later measure may be greater; otherwise whether it is certainly less.
using Comparison = std::optional<bool>;

Comparison compare(const Route& route, measure::Height before, measure::Height after) {
  const std::optional<Ancestor> ancestor = ancestor_of(route, after.atom);
  return ancestor && ancestor->atom == before.atom ? Comparison(ancestor->is_unfolded) : std::nullopt;
}

Comparison compare(const Proof& proof, const Route& route, const measure::Cells& before,
                   const measure::Cells& after) {
  const auto weights = [&](NodeId node, const measure::Cells& cells) {
    Weights result(proof.at(node).heap.atoms.size());
    for (const AtomIndex i : cells.atoms) ++result[i];
    return result;
  };
  const auto growth =
      count_growth(proof, route, weights(route.source, before), weights(route.target(), after));
  if (!growth || *growth + after.offset > before.offset) return std::nullopt;
  return *growth + after.offset < before.offset;
}

// Whether the facts show that the value stands in this relation to at least one of the terms.
bool holds_for_some(std::vector<Fact> facts, const Expr& value, Relation relation,
                    const std::vector<Expr>& terms, smt::Solver& solver) {
  for (const Expr& term : std::span(terms).subspan(1)) facts.push_back({value, opposite(relation), term});
  return solver.implies(facts, std::vector<Fact>{{value, relation, terms.front()}});
}

bool counts_steps(const Node& node, Property property) {
  return property == Property::safety && std::holds_alternative<ProgramGoal>(node.goal);
}

}  // namespace

std::optional<bool> compare_values(const Proof& proof, const Route& route, const measure::Value& before,
                                   const measure::Value& after, smt::Solver& solver) {
  std::vector<Expr> earlier = before.terms();
  std::vector<Expr> later = after.terms();
  std::vector<Var> at_source;
  std::vector<Var> at_target;
  for (const Expr& term : earlier) term.collect_variables(at_source);
  for (const Expr& term : later) term.collect_variables(at_target);
  const IntegerRelation relation = integer_relation(proof, route, at_source, at_target);
  for (Expr& term : earlier) term = term.renamed(std::cref(relation.before));
  for (Expr& term : later) term = term.renamed(std::cref(relation.after));
  const auto is_less = [&](const Expr& term) {
    return holds_for_some(relation.facts, term, Relation::less, earlier, solver);
  };
  if (std::ranges::all_of(later, is_less) && is_less(Expr())) return true;
  const auto is_no_greater = [&](const Expr& term) {
    std::vector<Fact> facts = relation.facts;
    facts.push_back({term, Relation::greater, Expr()});
    return holds_for_some(std::move(facts), term, Relation::less_equal, earlier, solver);
  };
  return std::ranges::all_of(later, is_no_greater) ? Comparison(false) : std::nullopt;
}

std::uint32_t measure_count(const Node& node, Property property) {
  return static_cast<std::uint32_t>(node.measures.size()) + (counts_steps(node, property) ? 1 : 0);
}

std::vector<trace::Slope> slopes_of(const Proof& proof, const Route& route, Property property,
                                    smt::Solver& solver) {
  const Node& source = proof.at(route.source);
  const Node& target = proof.at(route.target());
  std::vector<trace::Slope> slopes;
  for (std::uint32_t from = 0; from < source.measures.size(); ++from) {
    for (std::uint32_t to = 0; to < target.measures.size(); ++to) {
      const Measure& later = target.measures[to];
      if (later.index() != source.measures[from].index()) continue;
      const Comparison comparison = std::visit(
          Overloaded{
              [&](const measure::Height& one) {
                return compare(route, one, std::get<measure::Height>(later));
              },
              [&](const measure::Cells& one) {
                return compare(proof, route, one, std::get<measure::Cells>(later));
              },
              [&](const measure::Value& one) {
                return from == to ? compare_values(proof, route, one, std::get<measure::Value>(later), solver)
                                  : std::nullopt;
              },
          },
          source.measures[from]);
      if (comparison) slopes.push_back({from, to, *comparison});
    }
  }
  if (counts_steps(source, property) && counts_steps(target, property)) {
    slopes.push_back({measure_count(source, property) - 1, measure_count(target, property) - 1,
                      std::ranges::any_of(route.steps, &Flow::runs_program)});
  }
  return slopes;
}

}  // namespace wp::kernel
