#include "search/value_ranking.hpp"

#include <algorithm>
#include <array>

#include "kernel/slopes.hpp"
#include "search/farkas.hpp"
#include "support/tuning.hpp"

namespace wp::search {
namespace {

using linear::Constraint;
using linear::Form;

// Those that the heap or the routes from it speak of, and that are in scope at the companion.
void add_integers(const kernel::Proof& proof, const kernel::Route& route, std::vector<Var>& out) {
  std::ranges::copy_if(proof.at(route.source).heap.variables(), std::back_inserter(out), &Var::is_integer);
  std::vector<Var> used;
  for (const kernel::Flow* flow : route.steps) {
    for (const Fact& fact : flow->facts) fact.collect_variables(used);
  }
  std::ranges::copy_if(used, std::back_inserter(out), [](Var var) { return var.kind() == VarKind::program; });
}

}  // namespace

ValueRanker::ValueRanker(const kernel::Proof& proof, const Component& component, Budget& budget)
    : component_(component), budget_(budget), variables_(component.companions.size()) {
  for (const Component::Edge& edge : component.edges)
    add_integers(proof, *edge.route, variables_[edge.source]);
  for (const std::vector<Var>& vars : variables_) {
    std::ranges::copy_if(vars, std::back_inserter(common_),
                         [](Var var) { return var.kind() == VarKind::program; });
  }
  sort_unique(common_);
  for (std::vector<Var>& vars : variables_) {
    vars.insert(vars.end(), common_.begin(), common_.end());
    sort_unique(vars);
  }
  if (std::ranges::all_of(variables_, &std::vector<Var>::empty)) return;
  for (const Component::Edge& edge : component.edges) {
    kernel::IntegerRelation relation =
        integer_relation(proof, *edge.route, variables_[edge.source], variables_[edge.target]);
    transitions_.push_back(
        {linear::System(budget, relation.facts), std::move(relation.before), std::move(relation.after)});
  }
}

std::optional<Ranking> ValueRanker::ranking_of(const std::vector<Form>& terms) const {
  std::vector<bool> descends;
  for (std::size_t i = 0; i < transitions_.size(); ++i) {
    const Transition& transition = transitions_[i];
    const Form earlier = terms[component_.edges[i].source].renamed(std::cref(transition.before));
    const Form later = terms[component_.edges[i].target].renamed(std::cref(transition.after));
    descends.push_back(transition.system.implies(Constraint{(earlier - later).plus(-1)}) &&
                       transition.system.implies(Constraint{earlier.plus(-1)}));
    if (descends.back()) continue;
    linear::System positive = transition.system;
    positive.assume(Constraint{later.plus(-1)});
    if (!positive.implies(Constraint{earlier - later})) return std::nullopt;
  }
  Ranking ranking{{}, component_.without(descends)};
  if (edge_count(ranking.rest) == component_.edges.size()) return std::nullopt;
  for (const Form& term : terms) ranking.measures.emplace_back(kernel::measure::Value{linear::expr_of(term)});
  return ranking;
}

std::optional<Ranking> ValueRanker::ranking_of_maximum(const Form& one, const Form& other) const {
  std::vector<bool> descends;
  for (const Transition& transition : transitions_) {
    const Form first = one.renamed(std::cref(transition.before));
    const Form second = other.renamed(std::cref(transition.before));
    // Whether the value is below the earlier maximum, by at least the gap.
    const auto is_below = [&](const Form& value, std::int64_t gap) {
      linear::System system = transition.system;
      if (gap == 0) system.assume(Constraint{value.plus(-1)});
      system.assume(Constraint{(second - value).plus(-gap)}.negated());
      system.assume(Constraint{(first - value).plus(-gap)}.negated());
      return system.contradictory();
    };
    const std::array later{one.renamed(std::cref(transition.after)),
                           other.renamed(std::cref(transition.after))};
    descends.push_back(is_below(later[0], 1) && is_below(later[1], 1) && is_below(Form(), 1));
    if (!descends.back() && (!is_below(later[0], 0) || !is_below(later[1], 0))) return std::nullopt;
  }
  const kernel::measure::Value value{linear::expr_of(one), {linear::expr_of(other)}};
  Ranking ranking{{variables_.size(), value}, component_.without(descends)};
  if (edge_count(ranking.rest) == component_.edges.size()) return std::nullopt;
  return ranking;
}

// On the common variables, by their own names.
linear::Constraints ValueRanker::bounds_before(const Transition& transition) const {
  Substitution names;
  for (const Var var : common_) names.set(transition.before(var), var);
  linear::Constraints bounds =
      transition.system.projected([&](Var var) { return names.find(var) != nullptr; });
  for (Constraint& bound : bounds) bound.form = bound.form.renamed(std::cref(names));
  return bounds;
}

std::optional<Ranking> ValueRanker::by_maxima() const try {
  std::vector<Form> terms;
  const auto add = [&](const Form& term) {
    if (terms.size() < tuning::ranking::kMostTermsOfMaxima && std::ranges::count(terms, term) == 0)
      terms.push_back(term);
  };
  if (transitions_.size() > tuning::ranking::kMostEdgesForSynthesis) return std::nullopt;
  for (const Transition& transition : transitions_) {
    for (const Constraint& bound : bounds_before(transition)) {
      if (bound.kind == Constraint::Kind::non_negative) add(bound.form.plus(1));
      if (bound.kind != Constraint::Kind::non_zero) continue;
      add(bound.form);
      add(-bound.form);
    }
  }
  for (const Var var : common_) add(Form::of(var));
  for (std::size_t i = 0; i < terms.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (std::optional<Ranking> ranking = ranking_of_maximum(terms[j], terms[i])) return ranking;
    }
  }
  return std::nullopt;
} catch (const linear::Overflow&) {
  return std::nullopt;
}

std::optional<Ranking> ValueRanker::by_bounds() const try {
  std::vector<Form> tried;
  std::optional<Ranking> best;
  for (const Transition& transition : transitions_) {
    for (const Constraint& bound : bounds_before(transition)) {
      const Form term = bound.form.plus(1);
      if (bound.kind != Constraint::Kind::non_negative || std::ranges::count(tried, term) > 0) continue;
      tried.push_back(term);
      std::optional<Ranking> ranking = ranking_of(std::vector(variables_.size(), term));
      if (ranking && (!best || edge_count(ranking->rest) < edge_count(best->rest))) best = std::move(ranking);
      if ((best && best->rest.empty()) || tried.size() == tuning::ranking::kMostBounds) return best;
    }
  }
  return best;
} catch (const linear::Overflow&) {
  return std::nullopt;
}

std::optional<Ranking> ValueRanker::by_synthesis(smt::Solver& solver) const try {
  if (transitions_.empty() || transitions_.size() > tuning::ranking::kMostEdgesForSynthesis)
    return std::nullopt;
  budget_.spend(100 * transitions_.size() * transitions_.size());
  const std::optional<std::vector<Form>> terms =
      synthesise_terms(component_, variables_, transitions_, solver);
  return terms ? ranking_of(*terms) : std::nullopt;
} catch (const linear::Overflow&) {
  return std::nullopt;
}

std::vector<Form> ValueRanker::falling_terms() const {
  std::vector<Form> terms;
  for (const Var var : common_) terms.insert(terms.end(), {Form::of(var), -Form::of(var)});
  std::erase_if(terms, [&](const Form& term) {
    const auto falls_by = [&](std::int64_t amount) {
      return [&, amount](const Transition& transition) {
        return transition.system.implies(Constraint{
            (term.renamed(std::cref(transition.before)) - term.renamed(std::cref(transition.after)))
                .plus(-amount)});
      };
    };
    return !std::ranges::all_of(transitions_, falls_by(0)) || std::ranges::none_of(transitions_, falls_by(1));
  });
  return terms;
}

}  // namespace wp::search
