// Records, procedures and heap assertions in what the executables print.
#include <algorithm>
#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "cli/examples.hpp"

namespace wp::test {
namespace {

using Catch::Contains;
using Catch::EndsWith;
using Catch::StartsWith;

const std::string kContracts = R"(fields: next;
proc dispose(x)
  precondition: ls(x, nil);
  postcondition: emp;
{ if x != nil then dispose(x.next); free(x) fi }
proc second(x) returns (r)
  spec "of two" { precondition: x->a' * a'->nil; }
  spec "of one" { precondition: x->nil; }
{ r := x.next.next }
precondition: ls(a, nil);
dispose(a)
)";

const std::string kLastOfNone = R"(record Node { next }
proc last(x) returns (r) {
  if x.next = nil then return x fi;
  return last(x.next)
}
proc after_last(x) returns (r) {
  r := last(x);
  r := r.next.next
}
precondition: a->Node{b'} * b'->Node{nil};
c := after_last(a)
)";

const std::string kAppendHeader = "fields: next;\nproc append(x, y) returns (r)\n";
const std::string kAppendRest = R"({
  if x = nil then return y fi;
  x.next := append(x.next, y);
  return x
}
precondition: ls(a, nil) * ls(b, nil);
postcondition: ls(c, nil);
c := append(a, b)
)";

nlohmann::json first_result(const std::string& program, std::vector<std::string> arguments = {}) {
  arguments.emplace_back("--json");
  return nlohmann::json::parse(prove(program, std::move(arguments)).out).at("results").at(0);
}

std::vector<std::string> verdicts(const Finished& done) {
  std::vector<std::string> found;
  const nlohmann::json report = nlohmann::json::parse(done.out);
  for (const nlohmann::json& result : report.at("results"))
    found.push_back(result.at("spec").dump() + " " + result.at("verdict").get<std::string>());
  return found;
}

TEST_CASE("Each contract has a verdict of its own", "[cli]") {
  const Finished all = prove(kContracts, {"-T"});
  CHECK(all.status == 1);
  CHECK_THAT(all.out, StartsWith("Proved: dispose: ls^1(x, nil) |- "));
  CHECK_THAT(all.out, Contains("\nProved: second: \"of two\": "));
  CHECK_THAT(all.out, Contains("\nNOT proved: second: \"of one\": "));
  CHECK_THAT(all.out, Contains("\nProved: ls^1(a, nil) |- "));
  CHECK(first_result(kContracts).at("procedure") == "dispose");
  CHECK_FALSE(first_result(kWalk).contains("procedure"));
}

TEST_CASE("--proc selects the contracts of one procedure", "[cli]") {
  using Verdicts = std::vector<std::string>;
  CHECK(verdicts(prove(kContracts, {"--json", "--proc", "dispose"})) == Verdicts{"\"dispose\" proved"});
  CHECK(verdicts(prove(kContracts, {"--json", "--proc", "second"})) ==
        Verdicts{"\"second/of two\" proved", "\"second/of one\" unsafe"});
  CHECK(verdicts(prove(kContracts, {"--json", "--spec", "second/of one"})) ==
        Verdicts{"\"second/of one\" unsafe"});
  CHECK(prove(kContracts, {"--list-specs", "--proc", "second"}).out == "second/of two\nsecond/of one\n");
  for (const std::string tool : {"while_prove", "while_explore", "while_synth"}) {
    const Finished done = run(tool, {"--proc", "third", "-"}, kContracts);
    CHECK(done.status == 3);
    CHECK_THAT(done.err, Contains("no procedure is called 'third'"));
    CHECK_THAT(done.err, Contains("there are contracts for "));
  }
}

TEST_CASE("A certificate holds an entry for each contract", "[cli]") {
  const Scratch scratch;
  const std::string program = scratch.file("p.wl", kContracts);
  const std::string certificate = scratch.path("proof.json");
  CHECK(run("while_prove", {"-T", program, "--certificate", certificate}).status == 1);
  const Finished all = run("while_check", {"-T", program, certificate});
  CHECK(all.status == 0);
  CHECK_THAT(all.out, Contains("\nValid: second: \"of one\": "));
  CHECK(run("while_check", {"-T", "--expect", "proved", program, certificate}).status == 1);
  CHECK(run("while_check", {"-T", "--expect", "proved", "--proc", "dispose", program, certificate}).status ==
        0);
}

TEST_CASE("A folder stands for its procedure files too", "[cli]") {
  const Scratch scratch;
  scratch.file("a.wl2", kContracts);
  const Finished done = run("while_prove", {scratch.folder()});
  CHECK_THAT(done.out, Contains("a.wl2: Unsafe: second/of one: nil dereference"));
  CHECK_THAT(done.out, Contains("(3 of 4 specifications proved)"));
}

TEST_CASE("A counterexample shows calls, returns, records and the stack", "[cli]") {
  const std::string text = prove(kLastOfNone).out;
  CHECK_THAT(text, Contains("a --> [a1:Node] -next-> [a2:Node] -next-> nil\n"));
  CHECK_THAT(text, Contains("calls last(x = a2)\n"));
  CHECK_THAT(text, Contains("returns r = a2\n"));
  CHECK_THAT(text, EndsWith("Call stack:\n  after_last(x = a1), called at line 11\n  the main program\n"));

  const nlohmann::json witness = first_result(kLastOfNone).at("witness");
  CHECK(witness.at("records") == nlohmann::json::parse(R"([{"name": "Node", "fields": ["next"]}])"));
  CHECK(witness.at("initial").at("cells").at(0).at("record") == "Node");
  CHECK(witness.at("final").at("stack").at(0).at("call") == "after_last(x = a1)");
  std::size_t open = 0;
  for (const nlohmann::json& step : witness.at("steps")) {
    if (step.contains("return")) CHECK(step.at("return").at("stack").size() == --open);
    CHECK(step.value("depth", 0U) == open);
    if (step.contains("call")) CHECK(step.at("call").at("stack").size() == ++open);
  }
  CHECK(open == 1);

  const nlohmann::json result =
      nlohmann::json::parse(prove(kLastOfNone, {"--sarif", "-"}).out).at("runs").at(0).at("results").at(0);
  const nlohmann::json& frames = result.at("stacks").at(0).at("frames");
  REQUIRE(frames.size() == 2);
  CHECK(frames.at(0).at("/location/physicalLocation/region/startLine"_json_pointer) == 8);
  CHECK(frames.at(1).at("/location/physicalLocation/region/startLine"_json_pointer) == 11);
}

TEST_CASE("Findings name the record, the assertion and the recursion", "[cli]") {
  const auto [program, finding] = GENERATE(table<std::string, std::string>({
      {"record A { f } record B { g } precondition: x->A{nil}; y := x.g",
       "the cell at x is of the record A, which has no field 'g'"},
      {"fields: f; record B { g } precondition: x->nil; y := x.g",
       "the cell at x is of no named record, and so has no field 'g'"},
      {"fields: next; precondition: x->x; assert(x->nil)",
       "no part of the heap satisfies the formula: a1.next = a1, but the assertion needs it to be nil"},
      {"proc spin(n) { spin(n) } precondition: emp; spin(1)",
       "Diverges: the recursion of spin at <stdin>:1:16 can go on for ever"},
      {"proc idle() { skip } precondition: emp; while * do idle() od",
       "Diverges: the loop at <stdin>:1:41 can run for ever"},
      {"proc up() { n := 0; while n < 3 invariant n = 0 do n := next(n) od } "
       "proc next(n) returns (m) { m := n + 1 } precondition: emp; up()",
       "fails after the body"},
  }));
  CAPTURE(program);
  CHECK_THAT(prove(program, {"-T"}).out, Contains(finding));
}

TEST_CASE("Unknown names the procedure or the assertion, and what to try", "[cli]") {
  const auto [program, kind, advice] = GENERATE(table<std::string, std::string, std::string>({
      {"proc f(n) { if n > 1 then if n % 2 = 0 then f(n / 2) else f(3 * n + 1) fi fi } precondition: m > 0; "
       "f(m)",
       "no-descent", "a contract for f, whose precondition bounds what shrinks"},
      {"proc square(n) returns (s) { if n = 0 then return 0 fi; return square(n - 1) + 2 * n - 1 }"
       "precondition: m >= 0; r := square(m); assert(emp * r = (m * m))",
       "assertion", "a contract for square, whose postcondition says what is needed here"},
  }));
  CAPTURE(program);
  const nlohmann::json finding = first_result(program, {"-T"}).at("finding");
  CHECK(finding.at("kind") == kind);
  CHECK(finding.at("advice").at(0) == advice);
}

TEST_CASE("A witness a million calls deep is told in a few lines", "[cli][long]") {
  const Scratch scratch;
  const std::string program = scratch.file(
      "deep.wl", "proc down(n) { assert(n != 0); down(n - 1) }\nprecondition: emp;\ndown(1000000)\n");
  const Finished done =
      run("while_explore", {program, "--bound", "2000000", "-t", "0", "--out", scratch.path("tests")});
  REQUIRE(done.status == 1);
  const std::string text =
      run("while_explore", {program, "-t", "0", "--replay", scratch.path("tests/test000001.json")}).out;
  CHECK(std::ranges::count(text, '\n') < 60);
  CHECK_THAT(text, Contains("calls down(n = 0), at depth 1000001\n"));
  CHECK_THAT(text, Contains("  ... 999991 calls left out ...\n  down(n = 999996), called at line 1\n"));
}

TEST_CASE("The summaries that --explain prints can be pasted back", "[cli]") {
  const nlohmann::json procedure =
      first_result(kAppendHeader + kAppendRest, {"-T", "--explain"}).at("explanation").at("procedures").at(0);
  CHECK_THAT(procedure.at("termination").get<std::string>(), Contains(" x "));
  const Finished pasted =
      prove(kAppendHeader + procedure.at("text").get<std::string>() + kAppendRest, {"-T"});
  CHECK(pasted.status == 0);
  CHECK_THAT(pasted.out, StartsWith("Proved: append: "));
  CHECK_THAT(prove(kAppendHeader + kAppendRest, {"-T", "--explain"}).out,
             Contains("\n  The recursion ends because "));
}

TEST_CASE("A proof shows calls, and an outline each summary", "[cli]") {
  const std::string tree = prove(kAppendHeader + kAppendRest, {"-T", "-p"}).out;
  for (const char* rule : {"(Call: append)", "(Enter)", "(Return)", "(Backl)"})
    CHECK_THAT(tree, Contains(rule));
  const std::string outline = prove(kAppendHeader + kAppendRest, {"-T", "--outline"}).out;
  CHECK_THAT(outline, Contains("{ ls(c, nil) }\n\nproc append(x, y) returns (r)\n  { measure: "));
  CHECK_THAT(outline, Contains("\n  { precondition: "));
  CHECK_THAT(outline, Contains("\n  { postcondition: "));
}

}  // namespace
}  // namespace wp::test
