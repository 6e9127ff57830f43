#include "smt/solver.hpp"

#include <catch2/catch.hpp>

#include "smt/deadline.hpp"

namespace wp::smt {
namespace {

using enum Relation;

Var unknown_number(std::uint32_t index) { return {VarKind::logical, index, Sort::integer}; }
Expr term(std::uint32_t index) { return Expr::variable(unknown_number(index)); }
Expr number(std::int64_t value) { return Expr::literal(value); }
Expr cube(const Expr& base) { return base * base * base; }
Fact three_cubes() { return {cube(term(0)) + cube(term(1)) + cube(term(2)), equal, number(33)}; }

TEST_CASE("The solver decides implications", "[smt]") {
  struct Law {
    std::string why;
    std::vector<Fact> assumptions, goals;
    bool holds;
  };
  const Expr x = term(0);
  const Expr y = term(1);
  const Expr one = number(1);
  const std::vector<Law> rows{
      {"no goal", {}, {}, true},
      {"integers have no fractions", {{x, less, y}}, {{x + one, less_equal, y}}, true},
      {"too strong a goal", {{x, less_equal, y}}, {{x, unequal, y}}, false},
      {"every goal counts",
       {{x, greater, y}},
       {{x, greater, y}, {x, greater_equal, y}, {x, equal, y}},
       false},
      {"a contradiction", {{x, less, x}}, {{y, equal, one}}, true},
      {"earlier assumptions are gone", {}, {{y, equal, one}}, false},
      {"squares", {{y, equal, x * x}}, {{y + number(2) * x + one, equal, (x + one) * (x + one)}}, true},
      {"no such square", {}, {{x * x, unequal, number(1000)}}, true},
      {"a quotient is smaller",
       {{y, greater, one}, {x, greater_equal, one}},
       {{Expr::binary(Expr::Op::divide, x, y), less, x}},
       true},
      {"not knowing is not validity", {three_cubes()}, {{x, less, x}}, false},
      {"a hard question leaves nothing behind", {}, {three_cubes()}, false},
  };
  Budget budget;
  Solver solver(budget);
  for (const Law& row : rows) {
    CAPTURE(row.why);
    CHECK(solver.implies(row.assumptions, row.goals) == row.holds);
  }
}

TEST_CASE("The solver gives values of any size, and divides as Euclid did", "[smt]") {
  Budget budget;
  Solver solver(budget);
  const std::string large = "123456789012345678901234567890";
  const std::vector<Fact> facts{{term(0), equal, Expr::binary(Expr::Op::divide, number(-7), number(-2))},
                                {term(1), equal, Expr::binary(Expr::Op::modulo, number(-7), number(-2))},
                                {term(2), equal, Expr::negate(Expr::literal(large))}};
  const std::vector wanted{unknown_number(0), unknown_number(1), unknown_number(2), unknown_number(3)};
  const Solution solution = solver.solve(facts, wanted);
  CHECK(solution.answer == Answer::satisfiable);
  CHECK(solution.values == std::vector<std::string>{"4", "1", "-" + large, "0"});
}

TEST_CASE("Variables of different kinds are different unknowns", "[smt]") {
  Budget budget;
  Solver solver(budget);
  const Expr bound = Expr::variable({VarKind::bound, 0, Sort::integer});
  CHECK(solver.solve(std::vector<Fact>{{bound, less, term(0)}}).answer == Answer::satisfiable);
}

TEST_CASE("A hard question ends by its effort, or else by the deadline", "[smt]") {
  const std::vector<Fact> hard{three_cubes()};
  Budget unlimited;
  CHECK(Solver(unlimited).solve(hard).answer == Answer::unknown);

  Budget brief(0.03, 0);
  Solver solver(brief);
  const auto ask_for_ever = [&] {
    while (solver.solve(hard).answer == Answer::unknown) continue;
  };
  CHECK_THROWS_AS(ask_for_ever(), Exhausted);
  CHECK_THROWS_AS(solver.solve(hard), Exhausted);
}

TEST_CASE("Work that cannot be interrupted is left behind at the deadline", "[smt]") {
  std::promise<void> release;
  const auto stuck = [released = release.get_future().share()] { released.wait(); };
  CHECK_THROWS_WITH(by_deadline(Budget(0.01, 0), stuck), "TIMEOUT");
  release.set_value();
  CHECK_THROWS_WITH(by_deadline(Budget(600, 0), []() -> int { throw Exhausted(Resource::memory); }),
                    "MEMORY");
}

TEST_CASE("A deadline changes neither the answer about huge numbers nor its cost in steps", "[smt]") {
  const std::string large = "1" + std::string(40, '0');
  const std::vector<Fact> facts{{term(0), equal, Expr::literal(large)}, {term(1), equal, term(0) * term(0)}};
  Budget unlimited;
  Budget ample(600, 0);
  for (Budget* budget : {&unlimited, &ample}) {
    CHECK(Solver(*budget).solve(facts, std::vector{unknown_number(1)}).values ==
          std::vector{"1" + std::string(80, '0')});
  }
  CHECK(unlimited.steps() > 0);
  CHECK(ample.steps() == unlimited.steps());
}

}  // namespace
}  // namespace wp::smt
