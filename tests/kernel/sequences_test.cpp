#include <catch2/catch.hpp>

#include "kernel/notation.hpp"

namespace wp::test {
namespace {

const Var kRow(VarKind::logical, 8, Sort::sequence);
const Var kOtherRow(VarKind::logical, 9, Sort::sequence);

std::string verdict_on_facts(const Fact& given, const Fact& stated) {
  Attempt step = attempt("skip", {"emp by simplify", "emp"});
  step.proof.nodes[0].heap.facts = {given};
  step.proof.nodes[1].heap.facts = {stated};
  return verdict_on_step(step);
}

TEST_CASE("A fact about sequences must follow, and be well sorted", "[kernel]") {
  using enum Relation;
  const Expr s = Expr::variable(kRow);
  const Expr t = Expr::variable(kOtherRow);
  const Expr size = Expr::unary(Expr::Op::size, s);
  CHECK(verdict_on_facts({s, equal, t}, {s, permutation, t}) == "accepted");
  CHECK(verdict_on_facts({s, permutation, t}, {s, equal, t}) == "unproved_arithmetic");
  for (const Fact& fact : std::vector<Fact>{{s, less_equal, t},
                                            {s, equal, size},
                                            {s + t, equal, t + s},
                                            {size, permutation, size},
                                            {s, member, t},
                                            {size, member, size},
                                            {Expr::unary(Expr::Op::single, s), equal, t},
                                            {Expr::unary(Expr::Op::sum, size), equal, size}}) {
    CHECK(verdict_on_facts(fact, fact) == "malformed");
  }
}

TEST_CASE("A sequence stands in no cell, is no measure, and names no integer", "[kernel]") {
  const Attempt fine = attempt("skip", {"x->y,n |- x->y,n by identity 0"});
  REQUIRE(verdict_on_step(fine) == "accepted");
  Attempt changed = fine;
  changed.proof.nodes[0].heap.atoms[0].args[2] = kRow;
  CHECK(verdict_on_step(changed) == "malformed");
  changed = fine;
  changed.proof.nodes[0].measures = {kernel::measure::Value{Expr::variable(kRow)}};
  CHECK(verdict_on_step(changed) == "malformed");
  changed = fine;
  std::get<kernel::rule::Identity>(changed.proof.nodes[0].rule).namings = {{kRow, Expr()}};
  CHECK(verdict_on_step(changed) == "malformed");
}

}  // namespace
}  // namespace wp::test
