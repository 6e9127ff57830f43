// Paths and merged queries through calls, records and heap assertions.
#include <catch2/catch.hpp>

#include "common/process.hpp"
#include "explore/explored.hpp"

namespace wp::test {
namespace {

const std::string kCountDown =
    "proc down(n) returns (r) { if n <= 0 then return 0 fi; return down(n - 1) + 1 }";

TEST_CASE("The bound limits how deeply recursive calls nest", "[explore]") {
  Explored explored(kCountDown + "precondition: emp; k := down(m)");
  const testgen::Exploration result = explored.paths({3, 4});
  CHECK(result.completed == 4);
  CHECK(result.cut == 1);
  CHECK(result.faults == 0);
}

TEST_CASE("Paths and the merged query agree on faults behind calls", "[explore]") {
  const auto [program, faults] = GENERATE(table<std::string, bool>({
      {kCountDown + "precondition: emp; assert(down(m) != 3)", true},
      {kCountDown + "precondition: emp; assert(down(m) != 4)", false},
      {kCountDown + "precondition: m >= 0; assert(down(m) = m)", false},
      {"global g; proc bump() { g := g + 1 } precondition: g = 0; bump(); bump(); assert(g = 2)", false},
      {"proc bump(n) { n := n + 1 } precondition: n = 0; bump(n); assert(n = 0)", false},
      {"proc any() returns (r) { skip } precondition: emp; assert(any() + 0 = 0)", true},
      {"proc halt() { stop } precondition: emp; halt(); assert(false)", false},
      {"fields: next; proc drop(x) { free(x) } precondition: a->nil; drop(a); drop(a)", true},
      {"fields: next; proc drop(x) { if x != nil then drop(x.next); free(x) fi }"
       "precondition: ls(a, nil); postcondition: emp; drop(a)",
       false},
      {"record A { f } record B { g, f } precondition: x->A{nil} \\/ x->B{x, nil}; assert(x.f = nil)", false},
      {"record A { f } record B { g, f } precondition: x->A{nil} \\/ x->B{x, nil}; y := x.g", true},
      {"record A { f } record B { f } precondition: emp; postcondition: x->A{f: y'}; x := new B()", true},
      {"fields: next; precondition: x->y * ls(y, nil); assert(ls(x, nil))", false},
      {"fields: next; precondition: x->y * ls(y, nil); assert(x->nil)", true},
  }));
  CAPTURE(program);
  Explored explored(program);
  const testgen::Exploration result = explored.paths({3, 3});
  CHECK((result.faults != 0) == faults);
  CHECK(result.undecided == 0);
  const merge::MergedQuery::Answer answer = merge::MergedQuery(explored.executor, {3, 3}).find_fault();
  CHECK(answer.is_decided);
  CHECK(answer.fault.has_value() == faults);
}

TEST_CASE("The tests of a contract cover its procedure once, and replay", "[explore]") {
  const Scratch scratch;
  const std::string program = scratch.file("p.wl",
                                           "fields: next;\nproc drop(x)\n  precondition: ls(x, nil);\n{\n"
                                           "  if x != nil then\n    drop(x.next);\n    free(x)\n  fi\n}\n");
  const Finished done = run("while_explore", {program, "--bound", "2", "--out", scratch.path("tests")});
  CHECK(done.status == 0);
  CHECK_THAT(done.out, Catch::StartsWith("Procedure drop:\n"));
  CHECK_THAT(done.out, Catch::Contains("covered lines = 3 of 3\ncovered branches = 2 of 2\n"));
  CHECK_THAT(run("while_explore", {program, "--replay", scratch.path("tests")}).out,
             Catch::EndsWith("replayed tests = 4 of 4\n"));
}

}  // namespace
}  // namespace wp::test
