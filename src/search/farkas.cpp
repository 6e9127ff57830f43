#include "search/farkas.hpp"

#include <map>
#include <ranges>

#include "support/tuning.hpp"

namespace wp::search {
namespace {

using linear::Constraint;
using linear::Form;

// A linear term whose coefficients are themselves linear in the unknowns. The constant stands under nil.
using Template = std::map<Var, Form>;

class Synthesis {
 public:
  explicit Synthesis(const std::vector<std::vector<Var>>& variables) {
    for (const std::vector<Var>& vars : variables) {
      Template& term = terms_.emplace_back();
      term[kNil] = Form::of(unknown());
      for (const Var var : vars) term[var] = Form::of(coefficients_.emplace_back(unknown()));
    }
    for (std::uint32_t i = 0; i < unknowns_; ++i) wanted_.emplace_back(VarKind::logical, i, Sort::integer);
  }

  // The terms fall by at least `falls` along the edge.
  void add_edge(const Component::Edge& edge, const Transition& transition) {
    const Var falls = unknown();
    require({Form::of(falls)});
    Template change;
    Template earlier;
    for (const auto& [var, factor] : terms_[edge.source])
      earlier[transition.before(var)] = earlier[transition.before(var)] + factor;
    change = earlier;
    for (const auto& [var, factor] : terms_[edge.target])
      change[transition.after(var)] = change[transition.after(var)] - factor;
    change[kNil] = change[kNil] - Form::of(falls);
    add_implication(transition.system, std::move(change), facts_);
    earlier[kNil] = earlier[kNil].plus(-1);
    std::vector<Fact>& bounded = bounds_.emplace_back(1, linear::fact_of({Form::of(falls).plus(-1)}));
    add_implication(transition.system, std::move(earlier), bounded);
  }

  std::optional<std::vector<Form>> solve(smt::Solver& solver) const {
    for (const std::vector<Fact>& bounded : bounds_) {
      std::optional<std::vector<Form>> found;
      for (const auto limit : std::views::reverse(tuning::ranking::kLargestCoefficients)) {
        std::optional<std::vector<Form>> smaller = solve_within(limit, bounded, solver);
        if (!smaller) break;
        found = std::move(smaller);
      }
      if (found) return found;
    }
    return std::nullopt;
  }

 private:
  Var unknown() { return {VarKind::logical, unknowns_++, Sort::integer}; }
  void require(const Constraint& constraint) { facts_.push_back(linear::fact_of(constraint)); }

  // The goal is not negative if it is a sum of multiples of the constraints, and a natural number.
  void add_implication(const linear::System& system, Template goal, std::vector<Fact>& out) {
    for (const Constraint& constraint : system.constraints()) {
      if (constraint.kind == Constraint::Kind::non_zero) continue;
      const Form factor = Form::of(unknown());
      if (constraint.kind == Constraint::Kind::non_negative) out.push_back(linear::fact_of({factor}));
      goal[kNil] = linear::combination(1, goal[kNil], -constraint.form.constant, factor);
      for (const auto& [var, coefficient] : constraint.form.terms)
        goal[var] = linear::combination(1, goal[var], -coefficient, factor);
    }
    for (const auto& [var, rest] : goal)
      out.push_back(
          linear::fact_of({rest, var.is_nil() ? Constraint::Kind::non_negative : Constraint::Kind::zero}));
  }

  std::optional<std::vector<Form>> solve_within(std::int64_t limit, const std::vector<Fact>& bounded,
                                                smt::Solver& solver) const {
    std::vector<Fact> facts = facts_;
    facts.insert(facts.end(), bounded.begin(), bounded.end());
    for (const Var coefficient : coefficients_) {
      for (const Form& form : {Form::of(coefficient), -Form::of(coefficient)})
        facts.push_back(linear::fact_of({form.plus(limit)}));
    }
    const smt::Solution solution = solver.solve(facts, wanted_);
    if (solution.answer != smt::Answer::satisfiable) return std::nullopt;
    std::vector<Form> result;
    for (const Template& term : terms_) {
      Form& form = result.emplace_back();
      for (const auto& [var, factor] : term) {
        const std::optional<std::int64_t> value =
            Expr::literal(solution.values[factor.terms[0].first.index()]).small_value();
        if (!value) return std::nullopt;
        form = linear::combination(1, form, *value, var.is_nil() ? Form().plus(1) : Form::of(var));
      }
    }
    return result;
  }

  std::uint32_t unknowns_ = 0;
  std::vector<Template> terms_;
  std::vector<Var> coefficients_;
  std::vector<Var> wanted_;
  std::vector<Fact> facts_;
  std::vector<std::vector<Fact>> bounds_;  // For each edge, what makes it descend.
};

}  // namespace

std::optional<std::vector<Form>> synthesise_terms(const Component& component,
                                                  const std::vector<std::vector<Var>>& variables,
                                                  const std::vector<Transition>& transitions,
                                                  smt::Solver& solver) {
  Synthesis synthesis(variables);
  for (std::size_t i = 0; i < transitions.size(); ++i) synthesis.add_edge(component.edges[i], transitions[i]);
  return synthesis.solve(solver);
}

}  // namespace wp::search
