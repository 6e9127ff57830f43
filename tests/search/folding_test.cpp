#include <catch2/catch.hpp>

#include "search/attempts.hpp"
#include "search/stale.hpp"

namespace wp::search {
namespace {

TEST_CASE("A list that is walked folds back into its own predicate, though a wider one fits", "[search]") {
  const Task task = syntax::parse_task(
      "wide { x=nil => wide(x) | x->n',r' * flat(r') * wide(n') => wide(x) };"
      "flat { x=nil => flat(x) | x->n',nil * flat(n') => flat(x) };"
      "fields: next, row; precondition: wide(m) * flat(v); postcondition: wide(m) * flat(v);"
      "r := m; while r != nil do b := v; while b != nil && * do b := b.next od; r := r.next od",
      Property::termination);
  Budget budget;
  smt::Solver solver(budget);
  const Log log;
  CHECK(Prover(task, solver, budget, log).attempt().has_value());
}

TEST_CASE("A slot is stale if a pointer is stored in it through a variable, and never loaded", "[search]") {
  const Task task = syntax::parse_task(
      "fields: left, right, key; precondition: p->_,_,_ * q->_,_,_;"
      "p.left := q; p.key := 1; q.left := p; t := q.left; u := p.right",
      Property::termination);
  const std::vector<StaleSlot> slots = stale_slots(task.program);
  REQUIRE(slots.size() == 1);
  CHECK(task.program.variables[slots[0].base.index()] == "p");
  CHECK(task.program.fields[slots[0].field].name == "left");
}

}  // namespace
}  // namespace wp::search
