#include "linear/system.hpp"

#include <algorithm>
#include <array>
#include <catch2/catch.hpp>
#include <random>

#include "linear/widening.hpp"

namespace wp::linear {
namespace {

using Values = std::array<std::int64_t, 3>;

constexpr std::array kVariables{Var(VarKind::program, 0, Sort::integer),
                                Var(VarKind::program, 1, Sort::integer),
                                Var(VarKind::program, 2, Sort::integer)};

Expr variable(std::size_t position) { return Expr::variable(kVariables[position]); }
Expr number(std::int64_t value) { return Expr::literal(value); }

bool holds(const Constraint& constraint, const Values& values) {
  std::int64_t sum = constraint.form.constant;
  for (const auto& [var, factor] : constraint.form.terms) sum += factor * values.at(var.index());
  return constraint.kind == Constraint::Kind::non_negative
             ? sum >= 0
             : (sum == 0) == (constraint.kind == Constraint::Kind::zero);
}

bool all_hold(const Constraints& constraints, const Values& values) {
  return std::ranges::all_of(constraints,
                             [&](const Constraint& constraint) { return holds(constraint, values); });
}

std::vector<Values> small_models(const Constraints& constraints) {
  std::vector<Values> models;
  for (std::int64_t code = 0; code < 729; ++code) {
    const Values values{code % 9 - 4, code / 9 % 9 - 4, code / 81 - 4};
    if (all_hold(constraints, values)) models.push_back(values);
  }
  return models;
}

Constraints random_constraints(std::mt19937& dice, std::size_t count) {
  const auto small = [&] { return static_cast<std::int64_t>(dice() % 5) - 2; };
  Constraints constraints(count);
  for (Constraint& constraint : constraints) {
    for (const Var var : kVariables)
      constraint.form = combination(1, constraint.form, small(), Form::of(var));
    constraint.form.constant = small();
    constraint.kind = static_cast<Constraint::Kind>(std::min<std::uint_fast32_t>(dice() % 5, 2));
  }
  return constraints;
}

System system_of(const Constraints& constraints, Budget& budget) {
  System system(budget);
  for (const Constraint& constraint : constraints) system.assume(constraint);
  return system;
}

TEST_CASE("What a system concludes holds in each of its small models", "[linear]") {
  std::mt19937 dice(1);
  Budget budget;
  int conclusions = 0;
  for (int round = 0; round < 600; ++round) {
    const Constraints stated = random_constraints(dice, 2 + dice() % 3);
    const System system = system_of(stated, budget);
    Constraints concluded = system.projected([](Var var) { return var != kVariables[2]; });
    CHECK(std::ranges::all_of(
        concluded, [](const Constraint& one) { return one.form.coefficient(kVariables[2]) == 0; }));
    for (const Constraint& goal : random_constraints(dice, 4)) {
      if (system.implies(goal)) concluded.push_back(goal);
    }
    const std::vector<Values> models = small_models(stated);
    CHECK((models.empty() || !system.contradictory()));
    CHECK(std::ranges::all_of(models, [&](const Values& values) { return all_hold(concluded, values); }));
    conclusions += models.empty() ? 0 : static_cast<int>(concluded.size());
  }
  CHECK(conclusions > 300);
}

TEST_CASE("A widening holds in the models of both systems", "[linear]") {
  std::mt19937 dice(2);
  Budget budget;
  for (int round = 0; round < 200; ++round) {
    const std::array sides{random_constraints(dice, 3), random_constraints(dice, 3)};
    if (small_models(sides[0]).empty() || small_models(sides[1]).empty()) continue;
    const Constraints common = widened(sides[0], sides[1], kVariables, random_constraints(dice, 3), budget);
    for (const Constraints& side : sides) {
      CHECK(std::ranges::all_of(small_models(side),
                                [&](const Values& values) { return all_hold(common, values); }));
    }
  }
}

TEST_CASE("A widening finds the line through two points", "[linear]") {
  Budget budget;
  const auto point = [&](std::int64_t x, std::int64_t y) {
    const std::vector<Fact> facts{{variable(0), Relation::equal, number(x)},
                                  {variable(1), Relation::equal, number(y)}};
    return System(budget, facts).constraints();
  };
  const System line = system_of(widened(point(0, 1), point(2, 5), kVariables, {}, budget), budget);
  CHECK(line.implies(Fact{variable(1), Relation::equal, number(2) * variable(0) + number(1)}));
  CHECK(line.implies(Fact{variable(0), Relation::greater_equal, number(0)}));
  CHECK_FALSE(line.implies(Fact{variable(0), Relation::less_equal, number(5)}));
}

TEST_CASE("Terms that are not linear have the bounds that their signs give", "[linear]") {
  Budget budget;
  const Expr remainder = Expr::binary(Expr::Op::modulo, variable(0), variable(1));
  const Fact below_divisor{remainder, Relation::less, variable(1)};
  const std::vector<Fact> positive{{variable(1), Relation::greater, number(0)}};
  CHECK(System(budget, positive).implies(below_divisor));
  CHECK_FALSE(System(budget).implies(below_divisor));
  CHECK(System(budget).implies(Fact{variable(0) * variable(0), Relation::greater_equal, number(0)}));
  CHECK_FALSE(
      System(budget, positive).implies(Fact{variable(0) * variable(1), Relation::greater_equal, number(0)}));
}

TEST_CASE("Numbers too large for a word lead to no conclusion", "[linear]") {
  Budget budget;
  const Expr huge = number(INT64_MAX) * (number(INT64_MAX) * variable(0));
  const std::vector<Fact> facts{{huge, Relation::greater, number(0)}};
  const System system(budget, facts);
  CHECK_FALSE(system.is_exact());
  CHECK_FALSE(system.contradictory());
  CHECK_FALSE(system.implies(Fact{variable(0), Relation::less, number(0)}));
}

TEST_CASE("Products and quotients have the bounds that their operands give, and no others", "[linear]") {
  using enum Relation;
  const Expr a = Expr::variable(kVariables[0]);
  const Expr b = Expr::variable(kVariables[1]);
  const Expr quotient = Expr::binary(Expr::Op::divide, a, b);
  const Expr remainder = Expr::binary(Expr::Op::modulo, a, b);
  const auto number = [](std::int64_t value) { return Expr::literal(value); };
  const auto follows = [](const std::vector<Fact>& facts, const Fact& goal) {
    Budget budget;
    return System(budget, facts).implies(goal);
  };
  CHECK(follows({{a, greater, number(1)}}, {a * a, greater, a}));
  CHECK_FALSE(follows({{a, greater, number(0)}}, {a * a, greater, a}));
  CHECK(follows({{a, less, number(0)}, {b, less, number(0)}}, {a * b, greater, number(0)}));
  CHECK(follows({{a, less, number(0)}, {b, greater, number(0)}}, {a * b, less, number(0)}));
  CHECK_FALSE(follows({{a, less, number(0)}}, {a * b, less_equal, number(0)}));
  CHECK(follows({{a, greater, number(0)}, {b, greater, number(1)}}, {quotient, less, a}));
  CHECK_FALSE(follows({{a, greater, number(0)}, {b, greater, number(0)}}, {quotient, less, a}));
  CHECK(follows({{a, greater, number(0)}, {b, greater, number(0)}, {remainder, equal, number(0)}},
                {quotient, greater, number(0)}));
  CHECK_FALSE(follows({{a, greater, number(0)}, {b, greater, number(0)}}, {quotient, greater, number(0)}));
  CHECK(follows({{b, greater_equal, number(0)}, {b, unequal, number(0)}}, {remainder, less, b}));
}

}  // namespace
}  // namespace wp::linear
