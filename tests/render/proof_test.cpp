// Proofs as text, as a graph and in plain words.
#include <catch2/catch.hpp>
#include <regex>

#include "render/results.hpp"
#include "syntax/module.hpp"

namespace wp::test {
namespace {

using Catch::Contains;

const char* const kSevenNodes =
    "0: ls^1(x, nil) |- 0: while x!=nil do 1: ... od (While) [1, 2]\n"
    "  1: nil!=x * ls^1(x, nil) |- 1: x := x.next; 0: ... (ls L.Unf.) [3, 4]\n"
    "    3: nil=x * nil!=x |- 1: x := x.next; 0: ... (Ex Falso)\n"
    "    4: nil!=x * x->u' * ls^1(u', nil) |- 1: x := x.next; 0: ... (Load/Simplify) [5]\n"
    "      5: nil!=x' * x'->x * ls^1(x, nil) |- 0: while x!=nil do 1: ... od (Frame) [6]\n"
    "        6: ls^1(x, nil) |- 0: while x!=nil do 1: ... od (Backl) [0] <pre={(1, 1)}>\n"
    "  2: nil=x * ls^1(x, nil) |-  (Empty)\n";

TEST_CASE("The traversal prints as its seven nodes, however the proof numbers them", "[render]") {
  const Answer answer = proved(traversal_proof());
  CHECK(answer.text() == "Proved: ls^1(x, nil) |- 0: while x!=nil do 1: ... od\n");
  CHECK(answer.text({.proof = true}) == kSevenNodes);
  CHECK_THAT(answer.text({.statistics = true}), Contains("\nProof has 7 nodes and 1 back-links.\n"));
}

TEST_CASE("Colour adds escape sequences and nothing else", "[render]") {
  const std::string coloured = proved(traversal_proof()).text({.proof = true, .colour = true});
  CHECK(coloured != kSevenNodes);
  CHECK(std::regex_replace(coloured, std::regex("\x1b\\[[0-9;]+m"), "") == kSevenNodes);
}

// clang-format off
TEST_CASE("A command and the Simplify after it are one node", "[render]") {
  const Answer answer = proved(attempt("while x!=nil do x := x.next od", {
      "ls(x,nil) by execute to 1 2 measure height 0",
      "x!=nil * ls(x,nil) |- 1 by unfold 0 to 3 4",
      "x=nil * ls(x,nil) |- 2 by execute",
      "x=nil * x!=nil |- 1 by ex-falso",
      "x!=nil * x->u0 * ls(u0,nil) |- 1 by execute to 5",
      "x=u0 * u1!=nil * u1->u0 * ls(u0,nil) by simplify to 6",
      "u1!=nil * u1->x * ls(x,nil) by frame to 7",
      "ls(x,nil) by backlink to 0"}));
  CHECK(answer.text({.proof = true}) == kSevenNodes);
  CHECK_THAT(answer.text({.statistics = true}), Contains("Proof has 7 nodes"));
  CHECK(render::dot(answer.result()) == render::dot(proved(traversal_proof()).result()));
}

TEST_CASE("A lemma that is used twice is printed once, below the tree", "[render]") {
  const std::string goal = " |- ls(p0,nil) by ";
  const std::string text = proved(attempt("stop", {
      "ls(x,y) * ls(y,z) * ls(z,nil) by fold lemma 1 on 1 2 with p0:=y, p1:=z to 5",
      "ls(p0,p1) * ls(p1,nil)" + goal + "unfold 0 to 2 3 measure height 0",
      "ls(p0,nil)" + goal + "identity 0",
      "p0->u0 * ls(u0,p1) * ls(p1,nil)" + goal +
          "fold lemma 1 on 1 2 with p0:=u0 then ls 1 on 0 3 with p1:=nil, e0:=u0 to 4",
      "ls(p0,nil)" + goal + "identity 0",
      "ls(x,y) * ls(y,nil) by fold lemma 1 on 0 1 with p0:=x, p1:=y to 6",
      "ls(x,nil) by execute"})).text({.proof = true});
  CHECK(text ==
      "0: ls^1(x, y) * ls^2(y, z) * ls^3(z, nil) |- 0: stop (Cut: Lemma 1) [1]\n"
      "  1: ls^1(x, y) * ls^4(y, nil) |- 0: stop (Cut: Lemma 1) [2]\n"
      "    2: ls^2(x, nil) |- 0: stop (Stop)\n"
      "\nLemma 1:\n"
      "3: ls^1(a, b) * ls^2(b, nil) |- ls(a, nil) (ls L.Unf.) [4, 5]\n"
      "  4: ls^2(a, nil) |- ls(a, nil) (Id)\n"
      "  5: a->u' * ls^1(u', b) * ls^2(b, nil) |- ls(a, nil) (Cut: hypothesis 3, fold ls) [6]\n"
      "    6: ls^3(a, nil) |- ls(a, nil) (Id)\n");
}

TEST_CASE("An explanation gives the invariant and the ranks in their order", "[render]") {
  CHECK_THAT(proved(traversal_proof()).text({.explain = true}),
             Contains(": while x!=nil\n  invariant ls(x, nil)\n  It ends because the list at x gets shorter.\n"));
  const Answer nested = proved(attempt("while n > 0 do if m > 0 then m := m - 1 else n := n - 1; m := * fi od", {
      "emp by execute to 1 2 measure value m, value i, value n",
      "n>0 |- 1 by execute to 3 4",
      "emp |- 5 by execute",
      "m>0 |- 2 by execute to 5",
      "n>0 |- 3 by execute to 6",
      "emp by backlink to 0",
      "emp |- 4 by execute to 7",
      "emp by backlink to 0"}));
  CHECK_THAT(nested.text({.explain = true}), Contains("It ends because n falls, or else stays while m falls.\n"));
}

TEST_CASE("An invariant covers the heaps that link back to a weakened case", "[render]") {
  const Answer answer = proved(attempt("while x!=nil do x := x.next od", {
      "x!=nil * ls(x,nil) * ls(nil,nil) by unfold 1 to 1 2",
      "ls(x,nil) by execute to 3 4 measure height 0",
      "ls(x,nil) * nil->u0 * ls(u0,nil) by ex-falso",
      "x!=nil * ls(x,nil) |- 1 by unfold 0 to 5 6",
      "ls(x,nil) |- 2 by execute",
      "x=nil * x!=nil |- 1 by ex-falso",
      "x->u0 * ls(u0,nil) |- 1 by execute to 7",
      "u1->x * ls(x,nil) by frame to 8",
      "ls(x,nil) by backlink to 1"}));
  CHECK_THAT(answer.text({.explain = true}), Contains("\n  invariant ls(x, nil)\n  It ends"));
}

TEST_CASE("Unknown says what is stuck, and where", "[render]") {
  using Kind = Obstacle::Kind;
  const auto [kind, words] = GENERATE(table<Kind, std::string>({
      {Kind::possible_fault, "was not shown to be safe"},
      {Kind::too_many_states, "no invariant was found for the loop at test.wl:"},
      {Kind::hint_on_entry, "was not proved to hold on entry"},
      {Kind::hint_after_body, "was not proved to hold again after the body"},
      {Kind::interrupted, "the search had come to test.wl:"},
      {Kind::arithmetic, "the solver gave up on a fact about integers that is needed at test.wl:"},
      {Kind::no_descent, "no measure was found that falls round the loop at test.wl:"}}));
  const Attempt stuck = attempt("while x!=nil invariant emp do x := x.next od", {
      "emp by execute to 1 2", "x!=nil |- 1", "emp |- 2 by execute"});
  const Answer answer{stuck.task, {verify::Unknown{{kind, PointId{1}, stuck.proof, kernel::NodeId{1}}}}};
  const std::string text = answer.text({.proof = true});
  CHECK_THAT(text, Catch::StartsWith("NOT proved: \"it\": emp |- ") && Contains("\nUnknown: ") && Contains(words));
  CHECK_THAT(text, Contains("\nState: nil!=x\n") && Contains("  1: nil!=x |- 1: x := x.next; 0: ... (Open)\n"));
  CHECK(render::exit_status(answer.verdict) == 1);
}

TEST_CASE("Unknown says what was missing, what is known of the command's variables, and what to try", "[render]") {
  const Attempt stuck = attempt("while n > 0 do n := n - 1 od; x.next := y", {"x=z * z!=nil * y->t * ls(t,nil) |- 2"});
  const Obstacle obstacle{Obstacle::Kind::possible_fault, PointId{2}, stuck.proof, kernel::NodeId{}};
  const std::string text = Answer{stuck.task, {verify::Unknown{obstacle}}}.text();
  CHECK_THAT(text, Contains("\nMissing: a cell at x\n") && Contains("\n  x: x=z * z!=nil\n  y: y->t\n"));
  CHECK_THAT(text, Contains("\nTry: an 'invariant' hint at the loop on line ") &&
                   Contains("\nTry: a stronger precondition") && !Contains("a larger -t"));
  CHECK_THAT((Answer{stuck.task, {verify::OutOfBudget{Resource::time, obstacle}}}.text()), Contains("\nTry: a larger -t"));
}

TEST_CASE("Unknown names the part of the postcondition, or the assertion, that was not shown", "[render]") {
  const Attempt post = attempt("postcondition: x->nil * ls(y,nil); skip", {"x->nil * y->z |- 1"});
  CHECK_THAT((Answer{post.task, {verify::Unknown{{Obstacle::Kind::postcondition, PointId{1}, post.proof}}}}.text()),
             Contains("\nMissing: a proof of ls(y, nil)\n"));
  const Attempt check = attempt("assert(n > m)", {"n>0 by execute to 1 2", "emp |- 2 by execute", "emp |- 1"});
  const Obstacle failure{Obstacle::Kind::possible_fault, PointId{1}, check.proof, kernel::NodeId{2}};
  CHECK_THAT((Answer{check.task, {verify::Unknown{failure}}}.text()),
             Contains("\nMissing: a proof that n > m\nState: n > 0\n  n: n > 0\n  m: the state says nothing of it\n"));
}
// clang-format on

TEST_CASE("A limit is marked on the first line", "[render]") {
  Answer answer{syntax::parse_task("precondition: emp; skip"), {verify::OutOfBudget{Resource::time}}};
  CHECK(answer.text() == "NOT proved: emp |- 0: skip [TIMEOUT]\n");
  answer.verdict.outcome = verify::OutOfBudget{Resource::memory};
  CHECK(answer.text() == "NOT proved: emp |- 0: skip [MEMORY]\n");
  CHECK(render::exit_status(answer.verdict) == 2);
}

TEST_CASE("The graph dashes the back-link and marks the unfolding as progress", "[render]") {
  const std::string graph = render::dot(proved(traversal_proof()).result());
  CHECK(std::regex_search(graph, std::regex("n6 -> n0 \\[.*dashed")));
  CHECK(std::regex_search(graph, std::regex("n1 -> n4 \\[.*progress")));
  CHECK_THAT(graph, Contains("n0 -> n1;") && Contains("n4 -> n5;"));
}

TEST_CASE("A deep proof is drawn without recursion, in text that grows only with its length", "[render]") {
  constexpr std::size_t kDepth = 20000;
  Attempt deep = attempt("stop", {"emp by execute"});
  deep.proof.nodes.resize(kDepth, deep.proof.nodes.front());
  for (std::size_t node = 0; node + 1 < kDepth; ++node) {
    deep.proof.nodes[node].rule = kernel::rule::Frame{};
    deep.proof.nodes[node].premises = {id_at<kernel::NodeId>(node + 1)};
  }
  const Answer answer = proved(std::move(deep));
  for (const std::string& output : {answer.text({.proof = true}), render::latex(answer.results())}) {
    CHECK(output.find("19999") != std::string::npos);
    CHECK(output.size() < 200 * kDepth);
  }
}

}  // namespace
}  // namespace wp::test
