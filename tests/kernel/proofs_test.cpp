// Whole proofs: the claim, the shape of the graph, measures, and the traps that a cyclic prover can fall
// into.
#include <catch2/catch.hpp>

#include "kernel/notation.hpp"

namespace wp::test {
namespace {

using Nodes = std::vector<std::string>;

// The verdict as a proof of safety, and then, if it differs, as a proof of termination.
std::string verdicts(const Attempt& tried) {
  const std::string safe = verdict(tried, Property::safety);
  const std::string ends = verdict(tried, Property::termination);
  return safe == ends ? safe : safe + ", " + ends;
}

std::string verdicts(const std::string& program, const Nodes& nodes) {
  return verdicts(attempt(program, nodes));
}

const char* const kOnlySafe = "accepted, no_descent";

// clang-format off
Attempt traversal(const std::string& measures) {
  return attempt("while x!=nil do x := x.next od", {
      "ls(x,nil) by execute to 1 2" + measures,
      "x!=nil * ls(x,nil) |- 1 by unfold 0 to 3 4",
      "ls(x,nil) |- 2 by execute",
      "x=nil * x!=nil |- 1 by ex-falso",
      "x->u0 * ls(u0,nil) |- 1 by execute to 5",
      "u1->x * ls(x,nil) by frame to 6",
      "ls(x,nil) by backlink to 0"});
}

TEST_CASE("A traversal ends by height or by cells, and is safe without either", "[kernel]") {
  CHECK(verdicts(traversal(" measure height 0")) == "accepted");
  CHECK(verdicts(traversal(" measure cells 0")) == "accepted");
  CHECK(verdicts(traversal(" measure value n, cells 0 0 + -5")) == "accepted");
  CHECK(verdicts(traversal("")) == kOnlySafe);
  CHECK(verdicts(traversal(" measure cells + 1, value n")) == kOnlySafe);
  CHECK(verdicts(traversal(" measure height 1")) == "malformed");
}

TEST_CASE("Node 0 follows from the precondition", "[kernel]") {
  CHECK(verdicts("precondition: x->y' * y'=nil; stop", {"x->nil by execute"}) == "accepted");
  CHECK(verdicts("precondition: x=nil \\/ y=nil; stop", {"emp by execute"}) == "accepted");
  CHECK(verdicts("precondition: x=nil \\/ y=nil; stop", {"x=nil by execute"}) == "wrong_claim");
  CHECK(verdicts("precondition: x->y'; stop", {"x->nil by execute"}) == "wrong_claim");
  CHECK(verdicts("precondition: x->y; postcondition: emp; stop", {"emp by execute"}) == "wrong_claim");
  CHECK(verdicts("precondition: n>=0; stop", {"n>0 by execute"}) == "wrong_claim");
  CHECK(verdicts("free(x)", {"emp |- 1 by execute"}) == "wrong_claim");
  CHECK(verdicts("free(x)", {"emp |- emp by identity 0"}) == "wrong_claim");
  CHECK(verdicts("free(x)", {"emp |- 1 by left-or to 1", "emp |- 1 by execute"}) == "wrong_claim");
  CHECK(verdicts("stop", {"emp by execute", "emp by left-or to 0"}) == "wrong_rule");
  CHECK(verdicts("stop", {"emp by execute", "emp"}) == "open_goal");
}

TEST_CASE("A cycle needs a back-link or a lemma", "[kernel]") {
  CHECK(verdicts("free(x)", {"emp by simplify to 0"}) == "not_a_tree");
  CHECK(verdicts("free(x)", {"emp by simplify to 1", "emp by frame to 0"}) == "not_a_tree");
  CHECK(verdicts("stop", {"emp by split x=y to 1 1", "emp by execute"}) == "not_a_tree");
  CHECK(verdicts("stop", {"emp by split x=y to 1 2", "emp by execute", "emp by backlink to 1"}) == "accepted");
}

TEST_CASE("Malformed data is rejected before any rule reads it", "[kernel]") {
  const auto with = [](void (*change)(kernel::Proof&)) {
    Attempt changed = traversal(" measure height 0");
    change(changed.proof);
    return verdicts(changed);
  };
  using kernel::Proof;
  CHECK(with([](Proof& p) { p.nodes.clear(); }) == "malformed");
  CHECK(with([](Proof& p) { p.nodes[1].premises[0] = kernel::NodeId{7}; }) == "malformed");
  CHECK(with([](Proof& p) { p.nodes[2].goal = kernel::ProgramGoal{PointId{3}}; }) == "malformed");
  CHECK(with([](Proof& p) { p.nodes[2].goal = kernel::ConclusionId{0}; }) == "malformed");
  CHECK(with([](Proof& p) { p.nodes[4].heap.atoms[0].args.clear(); }) == "malformed");
  CHECK(with([](Proof& p) { p.nodes[4].heap.atoms[1].args.pop_back(); }) == "malformed");
  CHECK(with([](Proof& p) { p.nodes[4].heap.atoms[1].symbol = PredId{99}; }) == "malformed");
  CHECK(with([](Proof& p) { p.nodes[4].heap.atoms[1].args[0] = {VarKind::logical, 0, Sort::integer}; }) == "malformed");
  CHECK(with([](Proof& p) { p.nodes[4].heap.atoms[1].args[0] = {VarKind::bound, 0}; }) == "malformed");
  CHECK(with([](Proof& p) { p.nodes[4].heap.atoms[1].args[0] = {VarKind::program, 99}; }) == "malformed");
  CHECK(with([](Proof& p) { p.nodes[4].heap.atoms[1].args[0] = {VarKind::logical, Var::kIndexLimit - 1}; }) == "malformed");
  CHECK(with([](Proof& p) { p.nodes[4].heap.outside.push_back(kNil); }) == "malformed");
  CHECK(with([](Proof& p) { p.conclusions.push_back({p.nodes[4].heap}); }) == "malformed");
  CHECK(with([](Proof& p) { p.definitions.push_back({"reads_x", {}, {p.nodes[0].heap}}); }) == "malformed");
  CHECK(with([](Proof& p) { p.definitions.push_back({"more", {}, {Heap{}}}); }) == "accepted");
  CHECK(with([](Proof& p) { p.definitions.front().rules.pop_back(); }) == "changed_definitions");
  CHECK(with([](Proof& p) { p.definitions.pop_back(); }) == "changed_definitions");
}

TEST_CASE("A cycle that runs no command and descends nowhere proves nothing", "[kernel][trap]") {
  CHECK(verdicts("free(x)", {"emp by backlink to 0"}) == "no_descent");
  CHECK(verdicts("free(x)", {"emp by frame to 1", "emp by simplify to 2", "emp by backlink to 0"}) == "no_descent");
  CHECK(verdicts("free(x)", {"emp by cut 2 to 1", "emp by backlink to 0", "emp |- emp by identity 0"}) == "no_descent");
  // Unfolding descends, but folding back starts the height anew, and returns the cell.
  CHECK(verdicts("free(y)", {
      "pair(x) by unfold 0 to 1 measure height 0, cells 0",
      "x->u0 * u0->nil by fold pair 0 on 0 1 with p0:=x, e0:=u0 to 2",
      "pair(x) by backlink to 0"}) == "no_descent");
  // Running the program on another branch does not help.
  CHECK(verdicts("while * do skip od", {
      "emp by split x=y to 1 2", "emp by backlink to 0", "emp by execute to 3 4",
      "emp |- 1 by execute to 5", "emp |- 2 by execute", "emp by backlink to 0"}) == "no_descent");
  // A predicate with no base case is false: its height descends, though it has no cell.
  CHECK(verdicts("free(x)", {"loop(x) by unfold 0 to 1 measure height 0", "loop(x) by backlink to 0"}) == "accepted");
  CHECK(verdicts("free(x)", {"loop(x) by unfold 0 to 1 measure cells 0", "loop(x) by backlink to 0"}) == "no_descent");
}

TEST_CASE("A freed address may come back", "[kernel][trap]") {
  const char* const program = "free(x); y := new(); if x=y then free(z) fi";
  const auto after_new = [&](const std::string& facts) {
    return verdicts(program, {
        "x->nil by execute to 1", "x!=nil |- 1 by execute to 2", facts + " * y->u1,k2 |- 2 by execute to 3 4",
        "x=y * " + facts + " * y->u1,k2 |- 3 by ex-falso", "y->u1,k2 |- 4 by execute"});
  };
  CHECK(after_new("x!=nil") == "not_contradictory");
  CHECK(after_new("x!=y") == "unproved_fact");
  CHECK(after_new("outside(x)") == "malformed");
}

TEST_CASE("What a hint does not mention forgets the variables that the loop assigns", "[kernel][trap]") {
  const auto linking = [](const std::string& how) {
    return verdicts("while * invariant emp do x := nil od; free(x)", {
        "x->nil by execute to 1 2", "x->nil |- 1 by execute to 3", "x->nil |- 2 by execute to 4",
        "x=nil * u0->nil by backlink" + how + " to 0", "emp |- 3 by execute"});
  };
  CHECK(linking("") == "missing_atom");
  CHECK(linking(" with x:=u0") == "live_variable");
}

TEST_CASE("A trace does not pass through the right-hand side of an entailment", "[kernel][trap]") {
  // The lemma is true, and unfolds its left-hand side; but the list that comes out is no shorter.
  CHECK(verdicts("free(y)", {
      "pair(x) by cut 2 on 0 to 1 measure height 0, cells 0", "pair(x) by backlink to 0",
      "pair(x) |- pair(x) by unfold 0 to 3 measure height 0, cells 0",
      "x->u0 * u0->nil |- pair(x) by fold pair 0 on 0 1 with p0:=x, e0:=u0 to 4",
      "pair(x) |- pair(x) by identity 0"}) == "no_descent");
  // Folding towards the conclusion for ever is no proof of it.
  CHECK(verdicts("stop", {
      "emp by execute",
      "emp |- loop(p0) by cut 1 to 2",
      "loop(p0) |- loop(p0) by fold loop 0 on 0 to 3",
      "loop(p0) |- loop(p0) by identity 0"}) == "no_descent");
}

TEST_CASE("Lemmas that use each other are checked as one graph", "[kernel][trap]") {
  CHECK(verdicts("stop", {
      "emp by execute",
      "ls(x,y) |- x=y by cut 2 on 0 to 3 measure height 0, cells 0",
      "ls(x,y) |- y=x * x=y by cut 1 on 0 to 4 measure height 0, cells 0",
      "x=y |- x=y by identity 0",
      "x=y |- y=x * x=y by identity 0"}) == "no_descent");
}

TEST_CASE("The induction hypothesis needs a smaller instance", "[kernel]") {
  const auto appending = [](const std::string& measure) {
    const std::string goal = " |- ls(p0,nil) by ";
    return verdicts("stop", {
        "emp by execute",
        "ls(p0,p1) * ls(p1,nil)" + goal + "unfold 0 to 2 3 measure " + measure,
        "ls(p0,nil)" + goal + "identity 0",
        "p0->u0 * ls(u0,p1) * ls(p1,nil)" + goal +
            "fold lemma 1 on 1 2 with p0:=u0 then ls 1 on 0 3 with p1:=nil, e0:=u0 to 4",
        "ls(p0,nil)" + goal + "identity 0"});
  };
  CHECK(appending("height 0") == "accepted");
  CHECK(appending("cells 0 1") == "accepted");
  CHECK(appending("height 1") == "no_descent");
  CHECK(appending("cells 1") == "no_descent");
}

TEST_CASE("What the solver does not know is not valid", "[kernel][trap]") {
  const std::string cubes = "(n * n * n) + (m * m * m) + (i * i * i)";  // It is 33 for some very large numbers.
  CHECK(verdicts("free(x)", {cubes + " = 33 by ex-falso"}) == "not_contradictory");
  CHECK(verdict_on_step("skip", {"emp by simplify", cubes + " != 33"}) == "unproved_arithmetic");
}

TEST_CASE("Cells that move between atoms are counted once", "[kernel]") {
  // Moves the first cell of x to y. Only the count at x falls; the total stays.
  const auto reversal = [](const std::string& measure) {
    return verdicts("while x!=nil do t := x.next; x.next := y; y := x; x := t od", {
        "ls(x,nil) * ls(y,nil) by execute to 1 2 measure " + measure,
        "x!=nil * ls(x,nil) * ls(y,nil) |- 1 by unfold 0 to 3 4",
        "ls(x,nil) * ls(y,nil) |- 5 by execute",
        "x=nil * x!=nil * ls(y,nil) |- 1 by ex-falso",
        "x->u0 * ls(u0,nil) * ls(y,nil) |- 1 by execute to 5",
        "x->t * ls(t,nil) * ls(y,nil) |- 2 by execute to 6",
        "x->y * ls(t,nil) * ls(y,nil) |- 3 by fold ls 1 on 0 2 with p0:=x, p1:=nil, e0:=y to 7",
        "ls(t,nil) * ls(x,nil) |- 3 by execute to 8",
        "ls(t,nil) * ls(y,nil) |- 4 by execute to 9",
        "ls(y,nil) * ls(x,nil) by backlink to 0"});
  };
  CHECK(reversal("height 0") == "accepted");
  CHECK(reversal("cells 0") == "accepted");
  CHECK(reversal("cells 0 0 1") == "accepted");
  CHECK(reversal("cells 0 1") == kOnlySafe);
  CHECK(reversal("cells 0 1 1") == kOnlySafe);
  CHECK(reversal("height 1, cells 1") == kOnlySafe);
}

TEST_CASE("A new cell counts, and no offset pays for it for ever", "[kernel][trap]") {
  const auto replacing_the_head = [](const std::string& measures) {
    return verdicts("while x!=nil do t := x.next; x := new(); x.next := t od", {
        "keys(x) by execute to 1 2 measure " + measures,
        "x!=nil * keys(x) |- 1 by unfold 0 to 3 4",
        "keys(x) |- 4 by execute",
        "x=nil * x!=nil |- 1 by ex-falso",
        "x->u0,k1 * keys(u0) |- 1 by execute to 5",
        "x->t,k1 * keys(t) |- 2 by frame to 6",
        "keys(t) |- 2 by execute to 7",
        "x->u1,k2 * keys(t) |- 3 by execute to 8",
        "x->t,k2 * keys(t) by fold keys 1 on 0 1 with p0:=x, e0:=t, j1:=k2 to 9",
        "keys(x) by backlink to 0"});
  };
  CHECK(replacing_the_head("height 0") == kOnlySafe);
  CHECK(replacing_the_head("cells 0, cells 0 + 1, cells 0 0, cells 0 + -1, cells + 0") == kOnlySafe);
}

TEST_CASE("An integer measure must be positive where it falls", "[kernel]") {
  const auto counting = [](const std::string& test, const std::string& body, const std::string& measure) {
    return verdicts("while " + test + " do " + body + " od", {
        "emp by execute to 1 2 measure value " + measure,
        "emp |- 1 by execute to 3", "emp |- 2 by execute", "emp by backlink to 0"});
  };
  CHECK(counting("n > 0", "n := n - 1", "n") == "accepted");
  CHECK(counting("n >= 0", "n := n - 1", "n + 1") == "accepted");
  CHECK(counting("i < n", "i := i + 2", "n - i") == "accepted");
  CHECK(counting("n >= 0", "n := n - 1", "n") == kOnlySafe);
  CHECK(counting("n != 0", "n := n - 1", "n") == kOnlySafe);
  CHECK(counting("n > 0", "n := n + 1", "n") == kOnlySafe);
  CHECK(counting("n > 0", "n := n + 1", "-n") == kOnlySafe);
  CHECK(counting("n > 0", "n := n + 0", "n") == kOnlySafe);
  CHECK(counting("n > 0", "n := n - m", "n") == kOnlySafe);
  CHECK(counting("n > 0", "n := *", "n") == kOnlySafe);
}

TEST_CASE("A maximum falls only if each of its terms ends below it", "[kernel]") {
  const auto counting = [](const std::string& test, const std::string& body, const std::string& terms) {
    return verdicts("while " + test + " do " + body + " od", {
        "emp by execute to 1 2 measure max " + terms,
        "emp |- 1 by execute to 3", "emp |- 2 by execute", "emp by backlink to 0"});
  };
  CHECK(counting("n != 0", "n := 0", "n -n") == "accepted");
  CHECK(counting("n > 0", "n := 1 - n", "n -n") == "accepted");
  CHECK(counting("n != 0", "n := -n", "n -n") == kOnlySafe);
  CHECK(counting("n > 0", "n := n - 1", "n m") == kOnlySafe);
  CHECK(counting("n > 0", "n := n - 1", "m n") == kOnlySafe);
  CHECK(counting("n != 0", "n := n - 1", "n n-1") == kOnlySafe);
}

TEST_CASE("A name that is used twice on a path stands for two values", "[kernel][trap]") {
  // Both assignments call the earlier value k0. As one value, it would make the path impossible.
  CHECK(verdicts("while n > 0 do n := n + 1; n := n + 1 od", {
      "emp by execute to 1 2 measure value n", "emp |- 1 by execute to 3", "emp |- 3 by execute",
      "emp |- 2 by execute to 4", "emp by backlink to 0"}) == kOnlySafe);
  // A back-link may lower a logical variable only to a value that keeps the target's facts true.
  const auto lowering = [](const std::string& facts) {
    return verdicts("while * do skip od", {
        "emp by cut 1 to 2",
        "emp |- j0>0 by identity 0 with j0:=k0 let k0 = 5",
        "k0>0 by execute to 3 4 measure value k0",
        "k0>0 |- 1 by execute to 5", "emp |- 2 by execute",
        "k0>0 by fold ls 0 with p0:=nil, p1:=nil let k1 = k0 - 1 to 6",
        facts + " * ls(nil,nil) by frame to 7", facts + " by backlink with k0:=k1 to 2"});
  };
  CHECK(lowering("k1>=0") == "unproved_arithmetic");
  CHECK(lowering("k0>0 * k1=k0-1") == "unproved_arithmetic");
}

TEST_CASE("Two cycles that each descend may undo each other", "[kernel][trap]") {
  const auto trading = [](const std::string& second) {
    return verdicts("while * do if n > 0 then n := n - 1; m := m + 1 elif m > 0 then m := m - 1; " + second +
                    " else stop fi od", {
        "emp by execute to 1 2 measure value n, value m", "emp |- 1 by execute to 3 4", "emp |- 8 by execute",
        "emp |- 2 by execute to 5", "emp |- 4 by execute to 6 7", "emp |- 3 by execute to 8",
        "emp |- 5 by execute to 9", "emp |- 7 by execute", "emp by backlink to 0", "emp |- 6 by execute to 10",
        "emp by backlink to 0"});
  };
  CHECK(trading("n := n + 0") == "accepted");
  CHECK(trading("n := n + 1") == kOnlySafe);
}
// clang-format on

}  // namespace
}  // namespace wp::test
