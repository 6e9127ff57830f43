// The call rule, and the ways in which a careless one would be unsound.
#include <catch2/catch.hpp>

#include "kernel/notation.hpp"

namespace wp::test {
namespace {

// clang-format off
TEST_CASE("Each side condition of the call rule is checked", "[kernel][call][trap]") {
  struct Row {
    std::string why, program;
    std::vector<std::string> lines;
    std::string expected;
  };
  // The call is point 0, and the procedure runs from point 2 to its Return at 4.
  const std::string frees = "proc f(a) { free(a) } // f(x); free(y)";
  const std::string copies = "proc f(a) returns (r) { r := a } // x := f(x); free(x)";
  const std::string renews = "proc f(a) returns (r) { r := new() } // y := f(x); if x = y then skip fi";
  const Row row = GENERATE_COPY(values<Row>({
      {"the frame comes back", frees,
       {"until 4: emp", "x->nil * y->nil by call 1 on 0", "a->nil |- 2 1", "y->nil |- 1"}, "accepted"},
      {"the footprint does not", frees,
       {"until 4: emp", "x->nil * y->nil by call 1 on 0", "a->nil |- 2 1", "x->nil * y->nil |- 1"}, "missing_atom"},
      {"the callee has only its footprint", frees,
       {"until 4: emp", "x->nil * y->nil by call 1 on 1", "a->nil |- 2 1", "x->nil |- 1"}, "missing_atom"},
      {"the callee sees no variable of its caller", frees,
       {"until 4: emp", "x->nil * y->nil by call 1 on 0", "x->nil |- 2 1", "y->nil |- 1"}, "missing_atom"},
      {"a result goes to its target", copies,
       {"until 4: r->nil", "x->nil by call 1 on 0", "a->nil |- 2 1", "x->nil |- 1"}, "accepted"},
      {"the frame does not speak of a target", copies,
       {"until 4: emp", "x->nil by call 1", "emp |- 2 1", "x->nil |- 1"}, "missing_atom"},
      {"a logical variable keeps the value at the call", copies,
       {"until 4: r=p0", "x->nil by call 1 with p0:=x", "a=p0 |- 2 1", "x->nil |- 1"}, "accepted"},
      {"each use renames it, so it is not the caller's namesake", copies,
       {"until 4: r=p0", "p0->nil by call 1 with p0:=x", "a=p0 |- 2 1", "x->nil |- 1"}, "missing_atom"},
      {"and without that the precondition must hold of the namesake", copies,
       {"until 4: r=p0", "p0->nil by call 1", "a=p0 |- 2 1", "x->nil |- 1"}, "unproved_fact"},
      {"an existential is not a value of the frame", copies,
       {"until 4: r=e0", "u0->nil by call 1", "emp |- 2 1", "x->nil |- 1"}, "missing_atom"},
      {"a new cell may have the address of a dangling pointer", renews,
       {"until 5: r->nil", "emp by call 1", "emp |- 3 1", "x!=y * y->nil |- 1"}, "unproved_fact"},
      {"cells that a tolerant callee drops are still there", "proc f(a) { skip } // postcondition: emp; f(x); skip",
       {"until 4: true", "x->nil by call 1 on 0", "a->nil |- 2 1", "emp |- 1"}, "leftover_atom"},
      {"the outlet is the Return", frees,
       {"until 3: emp", "x->nil by call 1 on 0", "a->nil |- 2 1", "emp |- 1"}, "leaves_region"},
      {"the body starts at its entry", frees,
       {"until 4: emp", "emp by call 1", "emp |- 4 1", "emp |- 1"}, "wrong_goal"},
      {"a call is not skipped", frees, {"emp by execute", "emp |- 1"}, "wrong_rule"},
      {"only a call has a callee", frees, {"until 4: emp", "emp |- 1 by call 1", "emp |- 2 1", "emp |- 5"}, "wrong_rule"},
      {"a region that calls writes the targets", copies,
       {"until 1: emp", "x->nil by local 1", "emp |- 0 1", "x->nil |- 1"}, "missing_atom"},
  }));
  CAPTURE(row.why);
  CHECK(verdict_on_step(row.program, row.lines) == row.expected);
}

TEST_CASE("A postcondition cannot speak of a parameter, which each activation has for itself", "[kernel][call][trap]") {
  CHECK(verdict(attempt("proc f(a) { skip } // f(x)", {"until 3: a=nil", "emp by call 1"}), Property::safety) == "dead_variable");
}

TEST_CASE("A recursive call may be assumed for safety, and for termination only with descent", "[kernel][call][trap]") {
  const Attempt endless = attempt("proc f(a) { f(a) } // f(x)", {
      "until 3: emp",
      "keys(x) by call 1 on 0 to 1 2",
      "keys(a) |- 1 1 by execute to 3 measure cells 0", "emp |- 4 by execute",
      "keys(a) |- 2 1 by call 1 on 0 to 4 5",
      "keys(a) |- 1 1 by backlink to 1", "emp |- 3 1 by execute to 6", "emp |- emp by identity 0"});
  CHECK(verdict(endless, Property::safety) == "accepted");
  CHECK(verdict(endless, Property::termination) == "no_descent");
}

TEST_CASE("A count passes a call through the frame, or if the callee allocates nothing", "[kernel][call][trap]") {
  // The callee's own premise holds for any postcondition, since it stops.
  const auto looping = [](const std::string& body, const std::string& footprint, const std::string& left) {
    return verdict(attempt("proc f(a) returns (r) { stop; " + body + " } // while x!=nil do x := x.next; y := f(x) od", {
        "until 6: " + left,
        "keys(x) by execute to 1 2 measure cells 0",
        "x!=nil * keys(x) |- 1 by unfold 0 to 3 4", "keys(x) |- 7 by execute",
        "x=nil * x!=nil |- 1 by ex-falso", "x->u0,k1 * keys(u0) |- 1 by execute to 5",
        "u2->x,k1 * keys(x) |- 2 by frame to 6",
        "keys(x) |- 2 by call 1" + footprint + " with p0:=x to 7 8",
        "true |- 3 1 by execute to 9", "keys(x) |- 0 by backlink to 0", "true |- 4 1 by execute"}),
        Property::termination);
  };
  CHECK(looping("r := new()", "", "emp") == "accepted");
  CHECK(looping("r := nil", " on 0", "keys(p0)") == "accepted");
  CHECK(looping("r := new()", " on 0", "keys(p0)") == "no_descent");
}

TEST_CASE("A heap assertion needs its entailment", "[kernel][trap]") {
  CHECK(verdict_on_step("assert(x->nil)", {"x->nil by execute", "x->nil |- 1", "x->nil |- x->nil * true"}) == "accepted");
  CHECK(verdict_on_step("assert(x->nil)", {"x->nil by execute", "x->nil |- 1", "x->nil |- true"}) == "wrong_goal");
  CHECK(verdict_on_step("assert(x->nil)", {"x->nil by execute", "x->nil |- 1"}) == "wrong_premise_count");
}

TEST_CASE("A granted contract closes the goal that it states, and no other", "[kernel][call][trap]") {
  const auto claiming = [](const std::string& before, const std::string& after, const std::string& point) {
    Attempt claim = attempt("proc f(a) returns (r) precondition: a->nil; postcondition: r->nil; { r := a } // x := f(x)",
                            {"until 3: " + after, before + " |- " + point + " 1 by execute"});
    claim.task.program.procedures.front().is_granted = true;
    return verdict_on_step(claim);
  };
  CHECK(claiming("a->nil", "r->nil", "1") == "accepted");
  CHECK(claiming("a->nil", "r->nil * true", "1") == "accepted");
  CHECK(claiming("emp", "r->nil", "1") == "wrong_rule");
  CHECK(claiming("a->nil", "emp", "1") == "wrong_rule");
  CHECK(claiming("a->nil", "r->nil", "2") == "wrong_rule");
}
// clang-format on

}  // namespace
}  // namespace wp::test
