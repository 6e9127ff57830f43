// The frame rule, and the ways in which a careless one would be unsound.
#include <catch2/catch.hpp>

#include "kernel/notation.hpp"

namespace wp::test {
namespace {

// clang-format off
TEST_CASE("The frame comes back beside what the region leaves", "[kernel][frame]") {
  const auto freeing = [](const std::string& after) {
    return verdict(attempt("postcondition: " + after + "; free(x); skip", {
        "until 1: emp",
        "x->nil * y->nil by local 1 on 0 to 1 4",
        "x->nil |- 0 1 by execute to 2", "emp |- 1 1 by execute to 3", "emp |- emp by identity 0",
        after + " |- 1 by execute to 5", after + " |- 2 by execute to 6", after + " |- post by identity 0"}),
        Property::termination);
  };
  CHECK(freeing("y->nil") == "accepted");
  CHECK(freeing("emp") == "leftover_atom");
  CHECK(freeing("x->nil * y->nil") == "missing_atom");
}

TEST_CASE("Each side condition of the frame rule is checked", "[kernel][frame][trap]") {
  struct Row {
    std::string why, program;
    std::vector<std::string> lines;
    std::string expected;
  };
  const Row row = GENERATE(values<Row>({
      {"a frame that the region leaves alone", "x := nil; free(y)",
       {"until 1: emp", "y->nil by local 1", "emp |- 0 1", "y->nil |- 1"}, "accepted"},
      {"a frame about a variable that the region writes", "y := nil; free(y)",
       {"until 1: emp", "y->nil by local 1", "emp |- 0 1", "y->nil |- 1"}, "missing_atom"},
      {"a fact about one", "if * then n := 0 fi; assert(n > 0)",
       {"until 2: emp", "n>0 by local 1", "emp |- 0 1", "n>0 |- 2"}, "unproved_arithmetic"},
      {"the old cells are apart only under their old names", "x := y; if x=y then skip fi",
       {"until 1: emp", "x->nil * y->nil by local 1 on 0", "x->nil |- 0 1", "x!=y * y->nil |- 1"}, "unproved_fact"},
      {"a parameter means the value on entry", "x := nil; free(x); free(y)",
       {"until 1: p0->nil", "x->nil * x=y by local 1 on 0 with p0:=x", "p0->nil |- 0 1", "y->nil |- 1"}, "accepted"},
      {"and not the value at the outlet", "x := nil; free(x)",
       {"until 1: p0->nil", "x->nil by local 1 on 0 with p0:=x", "p0->nil |- 0 1", "x->nil |- 1"}, "missing_atom"},
      {"a program variable is not substituted", "free(x)",
       {"until 1: emp", "y->nil by local 1 on 0 with x:=y", "x->nil |- 0 1", "emp |- 1"}, "live_variable"},
      {"an existential is not a value of the frame", "skip; free(y)",
       {"until 1: e0=nil", "y->u0 by local 1", "emp |- 0 1", "y->nil |- 1"}, "missing_atom"},
      {"a case of the outlet may contradict the facts on entry", "skip; free(x)",
       {"until 1: x!=nil", "x=nil by local 1", "x=nil |- 0 1", "x!=nil |- 1"}, "accepted"},
      {"the region has only its footprint", "free(x)",
       {"until 1: emp", "x->nil by local 1", "x->nil |- 0 1", "x->nil |- 1"}, "missing_atom"},
      {"an exact region drops no cell", "postcondition: emp; skip",
       {"until 1: emp", "x->nil by local 1 on 0", "emp |- 0 1", "emp |- 1"}, "leftover_atom"},
      {"what a tolerant one drops is still there", "postcondition: emp; skip",
       {"until 1: true", "x->nil by local 1 on 0", "x->nil |- 0 1", "emp |- 1"}, "leftover_atom"},
      {"unlisted cells stay in the frame", "postcondition: emp; skip",
       {"until 1: emp", "true by local 1", "emp |- 0 1", "emp |- 1"}, "leftover_atom"},
      {"a return needs an outlet", "if * then return fi; skip",
       {"until 2: emp", "emp by local 1", "emp |- 0 1", "emp |- 2"}, "leaves_region"},
      {"each disjunct goes on", "skip; free(x)",
       {"until 1: x=nil \\/ emp", "emp by local 1", "emp |- 0 1", "x=nil |- 1"}, "wrong_premise_count"},
      {"the region is under its own postcondition", "skip",
       {"until 1: emp", "emp by local 1", "emp |- 0", "emp |- 1"}, "wrong_goal"},
      {"a region ends inside the one around it", "skip; skip; skip",
       {"until 1: emp", "until 2: emp", "emp |- 0 1 by local 2", "emp |- 0 2", "emp |- 2 1"}, "leaves_region"},
      {"an atom is taken once", "skip", {"until 1: emp", "x->nil by local 1 on 0 0", "emp |- 0 1", "emp |- 1"}, "malformed"},
      {"an atom that is not there", "skip", {"until 1: emp", "emp by local 1 on 0", "emp |- 0 1", "emp |- 1"}, "missing_atom"},
      {"two outlets at one point", "skip", {"until 1: emp; 1: emp", "emp by local 1"}, "malformed"},
      {"an entailment has no region", "skip", {"until 1: emp", "emp |- emp by local 1"}, "wrong_rule"},
      {"an outlet's parameter is fixed", "skip",
       {"until 1: p0->nil", "y->nil |- 0 1 by subst with p0:=y", "p0->nil"}, "live_variable"},
      {"a link stays under its postcondition", "skip",
       {"until 1: emp", "emp |- 0 1 by backlink", "emp |- 0"}, "wrong_goal"},
      {"the end of the program is no outlet", "skip", {"until 0: emp", "emp |- 1 1 by execute"}, "leaves_region"},
  }));
  CAPTURE(row.why);
  CHECK(verdict_on_step(row.program, row.lines) == row.expected);
}

TEST_CASE("An outlet speaks only of variables that no substitution may move", "[kernel][frame][trap]") {
  CHECK(verdict(attempt("stop", {"until 1: x=nil", "emp by execute"}), Property::safety) == "dead_variable");
}

TEST_CASE("A count passes a region through the frame, or if the region allocates nothing", "[kernel][frame][trap]") {
  // The region's own premise holds for any postcondition, since it stops.
  const auto looping = [](const std::string& region, const std::string& footprint, const std::string& left) {
    return verdict(attempt("while x!=nil do x := x.next; if * then " + region + "; stop fi od", {
        "until 0: " + left,
        "keys(x) by execute to 1 2 measure cells 0",
        "x!=nil * keys(x) |- 1 by unfold 0 to 3 4", "keys(x) |- 5 by execute",
        "x=nil * x!=nil |- 1 by ex-falso", "x->u0,k1 * keys(u0) |- 1 by execute to 5",
        "u2->x,k1 * keys(x) |- 2 by frame to 6",
        "keys(x) |- 2 by local 1" + footprint + " to 7 8",
        (footprint.empty() ? "emp" : "keys(x)") + std::string(" |- 2 1 by execute to 9 10"),
        "keys(x) by backlink to 0",
        "true |- 3 1 by execute to 11",
        (footprint.empty() ? "emp" : "keys(x)") + std::string(" |- 0 1 by execute to 12"),
        "true |- 4 1 by execute",
        (footprint.empty() ? "emp" : "keys(x)") + (" |- " + left) + " by identity 0"}), Property::termination);
  };
  CHECK(looping("y := new()", "", "emp") == "accepted");
  CHECK(looping("skip", " on 0", "keys(x)") == "accepted");
  CHECK(looping("y := new()", " on 0", "keys(x)") == "no_descent");
}

TEST_CASE("A region that runs no command is no step towards a fault", "[kernel][frame][trap]") {
  CHECK(verdict(attempt("free(x)", {
      "until 0: emp", "emp by local 1 to 1 3", "emp |- 0 1 by execute to 2", "emp |- emp by identity 0",
      "emp by backlink to 0"}), Property::safety) == "no_descent");
}

TEST_CASE("An integer that a region writes is a new value afterwards", "[kernel][frame][trap]") {
  const auto counting = [](const std::string& target) {
    return verdict(attempt("while n > 0 do n := n - 1; " + target + " := 5 od", {
        "until 0: emp",
        "emp by execute to 1 2 measure value n", "emp |- 1 by execute to 3", "emp |- 3 by execute",
        "emp |- 2 by local 1 to 4 5", "emp |- 2 1 by execute to 6", "emp by backlink to 0",
        "emp |- 0 1 by execute to 7", "emp |- emp by identity 0"}), Property::termination);
  };
  CHECK(counting("m") == "accepted");
  CHECK(counting("n") == "no_descent");
}
// clang-format on

TEST_CASE("A theorem proves its own claim, and no other", "[kernel]") {
  const Attempt tried = attempt("stop", {"x->nil by execute"});
  Budget budget;
  smt::Solver solver(budget);
  const auto theorem =
      std::get<kernel::Theorem>(kernel::certify(tried.task, Property::safety, tried.proof, solver, budget));
  const auto proves_after = [&](void (*change)(Task&)) {
    Task task = tried.task;
    change(task);
    return theorem.proves(task);
  };
  CHECK(proves_after([](Task&) {}));
  CHECK_FALSE(proves_after([](Task& task) { task.property = Property::termination; }));
  CHECK_FALSE(proves_after([](Task& task) { task.program.points[0].command = command::Skip{}; }));
  CHECK_FALSE(proves_after([](Task& task) { task.specification.precondition[0].atoms.clear(); }));
  CHECK_FALSE(proves_after([](Task& task) { task.specification.postcondition = Formula(); }));
  CHECK_FALSE(proves_after([](Task& task) { task.definitions[0].rules.pop_back(); }));
}

}  // namespace
}  // namespace wp::test
