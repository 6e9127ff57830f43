#include <catch2/catch.hpp>
#include <future>
#include <while_prove/abduce.hpp>

#include "common/process.hpp"

namespace while_prove {
namespace {

Program parse(const std::string& text) { return Program({"in.wl", text}); }

Verdict verify_text(const std::string& text, const Options& options = {.seconds = 0}) {
  const Program program = parse(text);
  return verify(program, program.specifications().front(), options);
}

std::vector<Kind> kinds_of_children(const Node& parent) {
  std::vector<Kind> kinds;
  for (const Node& child : parent.children) kinds.push_back(child.kind);
  return kinds;
}

template <typename Work>
InputError input_error_of(Work work) {
  try {
    work();
  } catch (const InputError& error) {
    return error;
  }
  throw std::logic_error("the input was accepted");
}

TEST_CASE("A program has the warnings that the tools print", "[api]") {
  const std::vector<Message> warnings = parse("precondition: emp;\nx := NULL").warnings();
  REQUIRE(warnings.size() == 1);
  CHECK(warnings[0].range == Range{{2, 6}, {2, 10}});
  CHECK(warnings[0].text.ends_with("did you mean 'nil'?"));
}

TEST_CASE("A draft is completed to a program that is proved", "[api]") {
  const Abduction found =
      abduce({"in.wl", "fields: next;\nwhile x != nil do x := x.next od"}, {.seconds = 0});
  CHECK(found.outcome == Outcome::proved);
  CHECK(found.inferred.at(0).precondition == "ls(x, nil)");
  CHECK(verify_text(found.program.value_or("")).outcome() == Outcome::proved);
  const Abduction none = abduce({"in.wl", "fields: next; x := nil; free(x)"}, {.seconds = 0});
  CHECK(none.outcome == Outcome::unknown);
  CHECK(none.obstacle.value_or(Message{}).file == "in.wl");
  CHECK(input_error_of([] { abduce({"in.wl", "x :="}); }).message().range.begin.line == 1);
}

TEST_CASE("The syntax tree has the documented shape") {
  const Node root = parse(
                        "one { x->_ => one(x) };\n"
                        "fields: next;\n"
                        "precondition: one(x) * n > 0 \\/ emp; postcondition: true;\n"
                        "while x.next != nil invariant one(x) do\n"
                        "  if * then break elif n = 7 then free(x) else fi\n"
                        "od")
                        .syntax_tree();
  using enum Kind;
  REQUIRE(kinds_of_children(root) == std::vector{definition, field_declaration, specification, block});
  CHECK(kinds_of_children(root.children[0].children.at(0)) == std::vector{heap, call});
  REQUIRE(kinds_of_children(root.children[2]) == std::vector{precondition, postcondition});
  CHECK(kinds_of_children(root.children[2].children[0].children.at(0)) == std::vector{call, greater});
  const Node& repetition = root.children[3].children.at(0);
  CHECK(repetition.range == Range{{4, 1}, {6, 3}});
  REQUIRE(kinds_of_children(repetition) == std::vector{unequal, invariant, block});
  const Node& choice = repetition.children[2].children.at(0);
  REQUIRE(kinds_of_children(choice) == std::vector{branch, branch, branch});
  CHECK(choice.children[0].range == Range{{5, 3}, {5, 18}});
  CHECK(kinds_of_children(choice.children[2]) == std::vector{block});

  std::string texts;
  walk(root, [&](const Node& node) { texts += node.text.empty() ? "" : node.text + " "; });
  CHECK(texts == "one x one x next one x n 0 next x one x n 7 x ");
}

TEST_CASE("The syntax tree has records, procedures and counting loops") {
  const Program program = parse(
      "record Node { next, key: int } global g;\n"
      "proc f(x) returns (r) precondition: x->Node{key: k} * 0 < k <= 9; { return new Node() }\n"
      "precondition: emp; for i := 1 to abs(n) do f(g) od; assert(emp)");
  const Node root = program.syntax_tree();
  using enum Kind;
  REQUIRE(kinds_of_children(root) == std::vector{record, global, procedure, specification, block});
  CHECK(kinds_of_children(root.children[0].children.at(1)) == std::vector{integer_sort});
  CHECK(kinds_of_children(root.children[2]) == std::vector{parameter, result, specification, block});
  REQUIRE(kinds_of_children(root.children[4]) == std::vector{for_to, heap_assertion});
  CHECK(kinds_of_children(root.children[4].children[0]) == std::vector{variable, integer, absolute, block});

  std::string texts;
  walk(root, [&](const Node& node) { texts += node.text.empty() ? "" : node.text + " "; });
  CHECK(texts == "Node next key g f x r Node x key k < <= 0 k 9 Node i 1 n f g ");
  CHECK(program.specifications().front().procedure == "f");
}

TEST_CASE("A contract is told from a specification of the same name") {
  const Program program = parse(
      "proc f() returns (r) precondition: emp; postcondition: r = 1; { r := 2 }\n"
      "spec \"f\" { precondition: emp; } x := f()");
  const std::vector<Specification> claims = program.specifications();
  REQUIRE(claims.size() == 2);
  CHECK(verify(program, claims[0]).render().starts_with("NOT proved: f: "));
  CHECK(verify(program, claims[1]).render().starts_with("Proved: \"f\": "));
}

TEST_CASE("Each specification gets its verdict, on threads of their own") {
  const Program program(read_source(WP_SOURCE_DIR "/examples/specifications.wl"));
  const std::vector<Specification> specifications = program.specifications();
  REQUIRE(specifications.size() == 3);
  CHECK(specifications[1].name == "is safe on a ring");
  CHECK(specifications[1].property == Property::safety);

  std::vector<std::future<Verdict>> running;
  for (const Specification& specification : specifications) {
    running.push_back(
        std::async(std::launch::async, [&] { return verify(program, specification, {.seconds = 0}); }));
  }
  const std::vector expected{Outcome::proved, Outcome::proved, Outcome::diverges};
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const Verdict verdict = running[i].get();
    CHECK(verdict.outcome() == expected[i]);
    CHECK(verdict.property() == specifications[i].property);
    CHECK(verdict.render(Format::proof) ==
          verify(program, specifications[i], {.seconds = 0}).render(Format::proof));
  }
}

TEST_CASE("A fault is found with its place and its cause") {
  const Verdict verdict = verify_text("fields: next; precondition: x->nil;\nfree(x);\n  x.next := nil");
  CHECK(to_string(verdict.outcome()) == "unsafe");
  CHECK_FALSE(verdict.is_safe());
  const Finding finding = verdict.finding().value();
  CHECK(finding.kind == "use-after-free");
  CHECK(finding.message.file == "in.wl");
  CHECK(finding.message.range.begin.line == 3);
  CHECK(finding.notes.at(0).range.begin.line == 2);
}

TEST_CASE("A verdict renders in every format") {
  const auto [format, mark] = GENERATE(table<Format, std::string>({
      {Format::text, "Proved: "},
      {Format::proof, "(Backl)"},
      {Format::explanation, "nvariant"},
      {Format::dot, "digraph"},
      {Format::latex, "\\begin{document}"},
      {Format::html, "<html"},
      {Format::json, "while_prove-report"},
      {Format::sarif, "2.1.0"},
  }));
  const Verdict verdict =
      verify_text("fields: next; precondition: ls(x,nil); while x != nil do x := x.next od");
  CHECK(verdict.is_safe());
  CHECK_FALSE(verdict.finding());
  CHECK_THAT(verdict.render(format), Catch::Contains(mark));
}

TEST_CASE("while_check accepts the library's certificates") {
  const std::string body = GENERATE("free(x)", "free(x); free(x)", "while x != nil do x := x.next od");
  const std::string text = "fields: next; precondition: x->x; " + body;
  const Verdict verdict = verify_text(text, {.property = Property::termination, .seconds = 0});
  const wp::test::Scratch scratch;
  const auto checked = wp::test::run("while_check", {"-T", "-P", scratch.file("in.wl", text),
                                                     scratch.file("in.json", verdict.certificate().value())});
  CAPTURE(body, checked.out, checked.err);
  CHECK(checked.status == 0);
}

TEST_CASE("Running out of time is a verdict") {
  const Verdict verdict =
      verify_text("precondition: emp; assert(x*x*x + y*y*y + z*z*z != 33)", {.seconds = 1e-6});
  CHECK(verdict.outcome() == Outcome::timeout);
  CHECK_FALSE(verdict.certificate());
}

TEST_CASE("Other definitions replace the built-in ones") {
  const Program program({"in.wl", "fields: next; precondition: ls(x,nil); free(x)"},
                        Source{"own.defs", "ls { x->y * x->y => ls(x,y) }"});
  const Verdict verdict = verify(program, program.specifications().front());
  CHECK(verdict.outcome() == Outcome::proved);
  CHECK(verdict.is_vacuous());
}

TEST_CASE("Bad input throws the public error") {
  const InputError typo = input_error_of([] { parse("fields: next; precondition: x->x;\nx := x.nxt"); });
  CHECK(typo.message().range == Range{{2, 8}, {2, 11}});
  CHECK_THAT(typo.what(), Catch::Contains("in.wl:2:8: error: " + typo.message().text));
  CHECK(input_error_of([] { read_source("no/such.wl"); }).message().file == "no/such.wl");
  CHECK(input_error_of([] {
          verify_text(
              "fields: next; precondition: x->x;\nfree(?"
              "?)");
        })
            .message()
            .range.begin.line == 2);
  const Program named = parse("spec \"a\" { precondition: emp; } skip");
  CHECK_THROWS_AS(verify(named, {.name = "b"}), InputError);
  CHECK_THROWS_AS(verify(named, {}), InputError);
}

}  // namespace
}  // namespace while_prove
