#include "interpret/satisfies.hpp"

#include <catch2/catch.hpp>

#include "interpret/states.hpp"
#include "syntax/module.hpp"

namespace wp::interpret {
namespace {

Truth truth_of(const std::string& formula, const std::string& state) {
  const Task task = syntax::parse_task(
      "len { x=nil * n=0 => len(x,n) | n>0 * m'=n-1 * x->y' * len(y',m') => len(x,n) };"
      "spin { spin(x) => spin(x) };"
      "twice { x=nil => twice(x) | twice(x) * twice(x) => twice(x) };"
      "even { n=0 => even(n) | n>0 * m'=n-2 * even(m') => even(n) };"
      "precondition: " +
      formula + "; skip");
  Budget budget;
  smt::Solver solver(budget);
  return satisfies(test::state_of(task.program, state), task.specification.precondition, task.definitions,
                   solver, budget);
}

TEST_CASE("A state satisfies exactly the formulas that describe all of it", "[interpret]") {
  struct Row {
    std::string why, formula, state;
    bool holds;
  };
  const Row row = GENERATE(values<Row>({
      {"a list", "ls(x,nil)", "x=a1 a1:a2 a2:nil", true},
      {"a dangling end", "ls(x,nil)", "x=a1 a1:a2", false},
      {"a ring is no list", "ls(x,nil)", "x=a1 a1:a1", false},
      {"a spare cell", "ls(x,nil)", "x=a1 a1:nil a2:nil", false},
      {"true takes it", "ls(x,nil) * true", "x=a1 a1:nil a2:nil", true},
      {"a cell of another size", "ls(x,nil)", "x=a1 a1:nil,nil", false},
      {"one cell used twice", "x->nil * y->nil", "x=a1 y=a1 a1:nil", false},
      {"an acyclic segment stops at its end", "ls(x,x)", "x=a1 a1:a1", false},
      {"this one need not", "PeList(x,x)", "x=a1 a1:a1", true},
      {"taken apart from the back", "RList(x,nil)", "x=a1 a1:a2 a2:a3 a3:nil", true},
      {"an unknown address", "y'->x", "x=a2 a1:a2", true},
      {"the second disjunct", "x=nil \\/ x->x", "x=a1 a1:a1", true},
      {"a tree", "bt(x)", "x=a1 a1:a2,a3 a2:nil,nil a3:nil,nil", true},
      {"a shared subtree", "bt(x)", "x=a1 a1:a2,a2 a2:nil,nil", false},
      {"a wrong back pointer", "DLL(x,nil,y,nil)", "x=a1 y=a2 a1:a2,nil a2:nil,a2", false},
      {"no base case", "spin(x)", "", false},
      {"rules with no cell", "twice(x)", "x=a1", false},
      {"the length", "len(x,n)", "x=a1 n=2 a1:a2 a2:nil", true},
      {"another length", "len(x,n)", "x=a1 n=3 a1:a2 a2:nil", false},
      {"some length", "len(x,m') * m' > 1", "x=a1 a1:a2 a2:nil", true},
      {"a long derivation with no cell", "even(n)", "n=100", true},
      {"and one that fails", "even(n)", "n=101", false},
      {"an integer in between", "n < k' * k' < 5", "n=3", true},
      {"none in between", "n < k' * k' < 5", "n=4", false},
  }));
  CAPTURE(row.why);
  CHECK(truth_of(row.formula, row.state) == (row.holds ? Truth::yes : Truth::no));
}

TEST_CASE("A long list needs no deep recursion", "[interpret]") {
  constexpr int kCells = 50'000;
  std::string state = "x=a1";
  for (int at = 1; at <= kCells; ++at) {
    state += " a" + std::to_string(at) + (at < kCells ? ":a" + std::to_string(at + 1) : ":nil");
  }
  CHECK(truth_of("ls(x,nil)", state) == Truth::yes);
}

}  // namespace
}  // namespace wp::interpret
