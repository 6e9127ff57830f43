#include <algorithm>
#include <catch2/catch.hpp>
#include <numeric>
#include <random>

#include "smt/solver.hpp"
#include "syntax/module.hpp"

namespace wp::smt {
namespace {

// a, b, c and d are sequences, and j and k integers.
std::pair<std::vector<Fact>, std::vector<Fact>> facts_in(const std::string& first,
                                                         const std::string& second) {
  const Task task = syntax::parse_task("precondition: a ++ b ++ c ++ d ++ [j, k] = [] \\/ " + first +
                                       "; postcondition: " + second + "; skip");
  return {task.specification.precondition.at(1).facts, task.specification.postcondition.value().at(0).facts};
}

TEST_CASE("The solver decides implications between facts about sequences", "[smt]") {
  const auto [assumptions, goals, holds] = GENERATE(table<std::string, std::string, bool>({
      {"emp", "rev(a ++ [k] ++ b) = rev(b) ++ [k] ++ rev(a) * rev(rev(a)) = a", true},
      {"emp", "a ++ b = b ++ a", false},
      {"emp", "a ++ b ~ b ++ rev(a)", true},
      {"emp", "a = rev(a)", false},
      {"a ~ b", "a = b", false},
      {"a ~ b * b ~ [k] ++ c", "k in a * size(a) > size(c) * sum(a) = sum(c) + k", true},
      {"size(a) = size(b) * sum(a) = sum(b)", "a ~ b", false},
      {"[j] ++ a = [k] ++ b", "j = k * a = b", true},
      {"[j] ++ a = b ++ [k]", "j = k", false},
      {"a ++ b = c ++ d", "a = c", false},
      {"a ++ b = c ++ d", "[k] ++ a ++ b ++ [j] = [k] ++ c ++ d ++ [j]", true},
      {"a = a ++ b", "b = []", true},
      {"a = [size(a)]", "size(a) = 1", true},
      {"a = [size(a)]", "0 = 1", false},
      {"a = [k] ++ a", "0 = 1", true},
      {"size(a) < 1", "a ++ b = b * sum(a) = 0 * k notin a", true},
      {"a != []", "size(a) > 0", true},
      {"a != b", "size(a) != size(b)", false},
      {"k notin a ++ [j]", "k != j * k notin a", true},
      {"k in a ++ b * k notin a", "k in b", true},
      {"k in a * j notin a", "j != k", true},
      {"k in a", "j in a", false},
      {"[j, k] ~ [1, 2]", "j + k = 3 * j != k * j > 0", true},
      {"[j, k] ~ [1, 2]", "j = 1", false},
  }));
  CAPTURE(assumptions, goals);
  Budget budget;
  const auto [given, wanted] = facts_in(assumptions, goals);
  CHECK(Solver(budget).implies(given, wanted) == holds);
}

TEST_CASE("The solver finds sequences, or shows that there are none", "[smt]") {
  const auto [text, answer] = GENERATE(table<std::string, Answer>({
      {"a ++ [k] ++ b = [1, 2, 1, 3] * k notin a * size(a) > 1", Answer::satisfiable},
      {"a ++ [1] ++ b = [1, 2, 1] * 1 notin a * a != []", Answer::unsatisfiable},
      {"a ~ [1, 2] * a = rev(a)", Answer::unsatisfiable},
      {"a ~ b * a != b", Answer::satisfiable},
      {"[1] ++ a = a ++ [2]", Answer::unsatisfiable},
  }));
  CAPTURE(text);
  Budget budget;
  CHECK(Solver(budget).solve(facts_in(text, "emp").first).answer == answer);
}

using Row = std::vector<int>;
using Rows = std::map<Var, Row>;  // An integer is a row of one.

Row row_of(const Expr& expr, const Rows& values) {
  using Op = Expr::Op;
  if (expr.op() == Op::variable) return values.at(expr.var());
  if (expr.op() == Op::literal) return {std::stoi(expr.decimal())};
  if (expr.op() == Op::empty) return {};
  Row row = row_of(expr.left(), values);
  if (expr.op() == Op::size) return {static_cast<int>(row.size())};
  if (expr.op() == Op::sum) return {std::accumulate(row.begin(), row.end(), 0)};
  if (expr.op() == Op::reverse) std::ranges::reverse(row);
  if (expr.op() == Op::concatenate) std::ranges::copy(row_of(expr.right(), values), std::back_inserter(row));
  return row;
}

bool is_true(const Fact& fact, const Rows& values) {
  const Row left = row_of(fact.left, values);
  const Row right = row_of(fact.right, values);
  if (fact.relation == Relation::equal) return left == right;
  if (fact.relation == Relation::permutation) return std::ranges::is_permutation(left, right);
  if (fact.relation == Relation::member) return std::ranges::count(right, left.front()) > 0;
  return !is_true(fact.negated(), values);
}

class RandomFacts {
 public:
  static constexpr std::array kVars{Var(VarKind::logical, 0, Sort::sequence),
                                    Var(VarKind::logical, 1, Sort::sequence),
                                    Var(VarKind::logical, 2, Sort::integer)};
  Fact fact() {
    const std::size_t kind = below(5);
    const Fact made =
        kind == 0   ? Fact{number(2), Relation::equal, number(2)}
        : kind == 1 ? Fact{number(1), Relation::member, sequence(2)}
                    : Fact{sequence(2), kind == 2 ? Relation::permutation : Relation::equal, sequence(2)};
    return below(3) == 0 ? made.negated() : made;
  }

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }
  Expr number(int depth) {
    const std::size_t kind = below(depth > 0 ? 5 : 3);
    if (kind < 3)
      return kind == 2 ? Expr::variable(kVars[2]) : Expr::literal(static_cast<std::int64_t>(kind));
    return Expr::unary(kind == 3 ? Expr::Op::size : Expr::Op::sum, sequence(depth - 1));
  }
  Expr sequence(int depth) {
    const std::size_t kind = below(depth > 0 ? 8 : 3);
    if (kind < 3) return kind == 2 ? Expr::empty() : Expr::variable(kVars.at(kind));
    if (kind < 5) return Expr::unary(Expr::Op::single, number(depth - 1));
    const Expr first = sequence(depth - 1);
    return kind == 5 ? Expr::unary(Expr::Op::reverse, first) : concatenated(first, sequence(depth - 1));
  }
  std::mt19937 random_{1};
};

TEST_CASE("The solver agrees with all small sequences on random facts", "[smt]") {
  const std::vector<Row> rows{{},     {0},    {1},       {2},       {0, 0},   {0, 1},
                              {1, 0}, {1, 1}, {0, 1, 0}, {0, 0, 1}, {1, 2, 0}};
  const auto& [first, second, number] = RandomFacts::kVars;
  RandomFacts random;
  Budget budget;
  Solver solver(budget);
  std::map<Answer, int> seen;
  for (int round = 0; round < 400; ++round) {
    const std::vector<Fact> facts{random.fact(), random.fact(), random.fact()};
    const auto satisfy = [&](const Rows& values) {
      return std::ranges::all_of(facts, [&](const Fact& fact) { return is_true(fact, values); });
    };
    bool has_model = false;
    for (std::size_t i = 0; i < 3 * rows.size() * rows.size(); ++i)
      has_model = has_model || satisfy({{number, {static_cast<int>(i % 3)}},
                                        {first, rows[i / 3 % rows.size()]},
                                        {second, rows[i / 3 / rows.size()]}});
    CAPTURE(round);
    CHECK(!(has_model && solver.implies(std::span(facts).first(2), std::vector{facts[2].negated()})));
    Solution solution = solver.solve(facts, RandomFacts::kVars);
    ++seen[solution.answer];
    CHECK(!(has_model && solution.answer == Answer::unsatisfiable));
    if (solution.answer != Answer::satisfiable) continue;
    Rows model{{first, {}}, {second, {}}, {number, {std::stoi(solution.values[2])}}};
    for (const auto& [var, elements] : solution.sequences) {
      for (const std::string& element : elements) model[var].push_back(std::stoi(element));
    }
    CHECK(satisfy(model));
  }
  CHECK(seen[Answer::satisfiable] > 50);
  CHECK(seen[Answer::unsatisfiable] > 50);
}

}  // namespace
}  // namespace wp::smt
