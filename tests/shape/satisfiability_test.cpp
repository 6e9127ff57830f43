#include "shape/satisfiability.hpp"

#include <catch2/catch.hpp>

#include "syntax/module.hpp"

namespace wp::shape {
namespace {

using enum smt::Answer;

smt::Answer satisfiability_of(const std::string& precondition) {
  const Task task = syntax::parse_task(
      "never { x->y' * never(y') => never(x) };"
      "even { x=nil => even(x) | x->y' * odd(y') => even(x) };"
      "odd { x->y' * even(y') => odd(x) };"
      "same { x=z' * z'=y * z'->nil => same(x, y) };"
      "two { x->nil * y->nil => two(x, y) };"
      "some { x=nil * y!=nil => some(x, y) | x!=nil * y=nil => some(x, y) };"
      "len { x=nil * n=0 => len(x, n) | n>0 * x->y' * len(y', n - 1) => len(x, n) };"
      "fields: next; precondition: " +
      precondition + "; skip");
  Budget budget;
  smt::Solver solver(budget);
  return satisfiability(task.specification.precondition, task.definitions, solver, budget);
}

TEST_CASE("Satisfiability follows from the definitions", "[shape]") {
  const auto [precondition, expected] = GENERATE(table<std::string, smt::Answer>({
      {"emp", satisfiable},
      {"nil->x", unsatisfiable},
      {"x->a * y->b * x=y", unsatisfiable},
      {"x!=y * y=z * z=x", unsatisfiable},
      {"ls(x,nil) * ls(x,nil)", satisfiable},
      {"ls(x,nil) * ls(x,nil) * x!=nil", unsatisfiable},
      {"ls(x,y) * ls(y,x) * x!=y", satisfiable},
      {"never(x)", unsatisfiable},
      {"never(x) \\/ x=nil", satisfiable},
      {"odd(x) * even(y)", satisfiable},
      {"odd(x) * x=nil", unsatisfiable},
      {"same(x,y)", satisfiable},
      {"same(x,y) * y->nil", unsatisfiable},
      {"same(x,y) * x!=y", unsatisfiable},
      {"two(x,x)", unsatisfiable},
      {"some(x,y) * some(y,z) * some(z,w) * some(w,x)", satisfiable},
      {"some(x,y) * some(y,z) * some(z,x)", unsatisfiable},
      {"n>0 * n<1", unsatisfiable},
      {"len(x,n)", satisfiable},
      {"len(x,n) * n<0", unsatisfiable},
      {"len(nil,3)", unsatisfiable},
      {"len(x,3)", unknown},
  }));
  CAPTURE(precondition);
  CHECK(satisfiability_of(precondition) == expected);
}

TEST_CASE("Many independent lists or disjuncts hide no contradiction", "[shape]") {
  std::string lists;
  std::string disjuncts;
  for (int i = 0; i < 1000; ++i) {
    lists += "ls(x" + std::to_string(i) + ",nil) * ";
    disjuncts += "never(x" + std::to_string(i) + ") \\/ ";
  }
  CHECK(satisfiability_of(lists + "emp") == satisfiable);
  CHECK(satisfiability_of(lists + "some(x,y) * some(y,z) * some(z,x)") == unsatisfiable);
  CHECK(satisfiability_of(disjuncts + "emp") == satisfiable);
  CHECK(satisfiability_of(disjuncts + "nil!=nil") == unsatisfiable);
}

TEST_CASE("A search that would take too long ends in unknown", "[shape]") {
  std::string lists;
  for (int i = 0; i < 60; ++i) lists += "ls(a" + std::to_string(i) + ",x) * ";
  CHECK(satisfiability_of(lists + "some(x,y) * some(y,z) * some(z,x)") == unknown);
}

}  // namespace
}  // namespace wp::shape
