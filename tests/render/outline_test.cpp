// Proof outlines, and the user's own words in every output.
#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "render/results.hpp"
#include "render/words.hpp"
#include "syntax/module.hpp"
#include "verify/verify.hpp"

namespace wp::test {
namespace {

Answer searched(const std::string& program) {
  Answer answer{syntax::parse_task(program, Property::termination), {}};
  answer.verdict = verify::verify(answer.task);
  return answer;
}

std::string outline_printed(const Answer& answer) {
  const std::string text = answer.text({.outline = true});
  return text.substr(text.find("\n\n") + 2);
}

TEST_CASE("An outline has an assertion between any two commands", "[outline]") {
  CHECK(outline_printed(proved(traversal_proof())) ==
        "{ ls(x, nil) }\n"
        "{ invariant: ls(x, nil) }\n"
        "{ measure: the list at x gets shorter }\n"
        "while x!=nil do\n"
        "  { x!=nil * ls(x, nil) }\n"
        "  x := x.next\n"
        "  { cell'->x * ls(x, nil) }\n"
        "od\n"
        "{ emp }\n");
}

TEST_CASE("An outline shows each branch, and marks one that no run takes", "[outline]") {
  CHECK(outline_printed(
            searched("fields: next; precondition: x->rest' * rest'->nil; postcondition: x->nil;"
                     "if x.next = nil then skip elif * then free(x.next) else y := x.next; free(y) fi;"
                     "x.next := nil")) ==
        "{ x->rest' * rest'->nil }\n"
        "if x.next=nil then\n  { false }\n  skip\n"
        "elif * then\n  { x->rest' * rest'->nil }\n  free(x.next)\n  { rest'!=nil * x->rest' }\n"
        "else\n  { x->rest' * rest'->nil }\n  y := x.next;\n  { x->y * y->nil }\n  free(y)\n"
        "  { rest'!=nil * x->rest' }\n"
        "fi;\n{ rest'!=nil * x->rest' }\nx.next := nil\n{ x->nil }\n");
}

TEST_CASE("Cases that only a test has told apart are one assertion", "[outline]") {
  CHECK_THAT(outline_printed(
                 searched("precondition: ls(x,nil); postcondition: ls(x,nil); if x = nil || * then skip fi")),
             Catch::Contains("then\n  { ls(x, nil) }\n  skip\n"));
}

// clang-format off
TEST_CASE("A region shows its footprint, and what it sets aside", "[outline]") {
  const Answer answer = proved(attempt("free(x); free(y)", {
      "until 1: emp",
      "x->nil * y->nil by local 1 on 0 to 1 4",
      "x->nil |- 0 1 by execute to 2",
      "emp |- 1 1 by execute to 3",
      "emp |- emp by identity 0",
      "y->nil |- 1 by execute to 5",
      "emp |- 2 by execute"}));
  CHECK(outline_printed(answer) ==
        "{ x->nil * y->nil }\n{ frame: y->nil }\nfree(x);\n{ y->nil }\nfree(y)\n{ emp }\n");
  CHECK_THAT(answer.text({.proof = true}),
             Catch::Contains("(Local: up to 1) [1, 2]\n") && Catch::Contains("emp |- 1: {emp} (Post)"));
  CHECK_THAT(render::html(answer.results()), Catch::Contains("with y->nil unchanged beside that"));
}
// clang-format on

TEST_CASE("The report has the outline line by line", "[outline]") {
  const auto report =
      nlohmann::json::parse(render::json(proved(traversal_proof()).results(), {.outline = true}));
  const nlohmann::json& lines = report.at("results").at(0).at("outline").at("lines");
  REQUIRE(lines.size() == 9);
  CHECK(lines[1].at("kind") == "invariant");
  CHECK(lines[1].at("cases") == nlohmann::json::array({"ls(x, nil)"}));
  CHECK(lines[5].at("text") == "x := x.next");
  CHECK(lines[5].at("depth") == 1);
}

TEST_CASE("No output shows a temporary, or a test as another command", "[outline]") {
  const Answer answer = searched(
      "fields: next, key; precondition: x->y',k' * y'->nil,_ * n > 0;"
      "assume(x.next.key > 0 || n > 1); x.next.key := x.key / n + 1; x.next.next := new(); x.key := *;"
      "while x.next != nil && n > 0 do n := n - 1 od");
  REQUIRE(render::exit_status(answer.verdict) == 0);
  const render::Options all{.proof = true, .explain = true, .outline = true};
  const std::string text = answer.text(all);
  CHECK_THAT(text, Catch::Contains("x->x.next, ") && Catch::Contains(": assume(x.next.key > 0 || n > 1); ") &&
                       Catch::Contains(": while x.next!=nil && n > 0 do ") && !Catch::Contains(" if "));
  for (const std::string& output :
       {text, render::dot(answer.result(), all), render::json(answer.results(), all),
        render::latex(answer.results()), render::slides(answer.results()), render::html(answer.results())}) {
    CHECK(output.find("_t1") == std::string::npos);
    CHECK(output.find("_t2") == std::string::npos);
  }
}

TEST_CASE("The user's primed names are kept", "[outline]") {
  const Answer answer = searched(
      "fields: next; precondition: x->second' * ls(second',nil); postcondition: x->rest' * ls(rest',nil);"
      "while n > 0 invariant x->tail' * ls(tail',nil) do n := n - 1 od");
  CHECK_THAT(answer.text(), Catch::StartsWith("Proved: x->second' * ls^1(second', nil) |- ") &&
                                Catch::EndsWith("{x->rest' * ls(rest', nil)}\n"));
  CHECK_THAT(answer.text({.proof = true}), Catch::StartsWith("0: x->second' * ls^1(second', nil) |- ") &&
                                               Catch::Contains("|- x->rest' * ls(rest', nil) ("));
  CHECK_THAT(answer.text({.explain = true}), Catch::Contains("invariant x->tail' * ls(tail', nil)\n"));
}

TEST_CASE("On a terminal long lines wrap, and lose nothing", "[outline]") {
  const Answer answer = proved(traversal_proof());
  const std::size_t width = GENERATE(40U, 57U, 80U);
  const std::string text = answer.text({.proof = true, .outline = true, .width = width});
  for (const std::string& line : render::lines_of(text)) CHECK(line.size() <= width);
  CHECK(render::one_line(text) == render::one_line(answer.text({.proof = true, .outline = true})));
}

}  // namespace
}  // namespace wp::test
