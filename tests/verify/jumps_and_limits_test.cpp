// The constructs that the translation of C needs, from text to verdict.
#include <catch2/catch.hpp>

#include "syntax/module.hpp"
#include "verify/verify.hpp"

namespace wp::verify {
namespace {

// "proved", "diverges", "unknown", the kind of the fault, or the message of an error.
std::string outcome_of(const std::string& text, Property property = Property::termination) {
  try {
    Budget budget;
    const Verdict verdict = verify(syntax::parse_task(text, property), budget, {}, 2'000'000);
    if (const auto* unsafe = std::get_if<Unsafe>(&verdict.outcome))
      return std::string(interpret::to_string(unsafe->run.fault().value().kind));
    if (std::holds_alternative<Diverges>(verdict.outcome)) return "diverges";
    return std::holds_alternative<Proved>(verdict.outcome) ? "proved" : "unknown";
  } catch (const InputError& error) {
    return error.what();
  }
}

struct Example {
  std::string program, expected;
};

void check_example(const std::string& header, const Example& example) {
  CAPTURE(example.program);
  CHECK_THAT(outcome_of(header + example.program), Catch::Contains(example.expected));
}

TEST_CASE("A goto leads to its label, forwards, backwards and into a loop", "[verify][goto]") {
  check_example("fields: next; precondition: ls(x,nil); ",
                GENERATE(values<Example>({
                    {"goto end; x := x.next; label end", "proved"},
                    {"label top; if x != nil then x := x.next; goto top fi", "proved"},
                    {"label top; if x != nil then goto top fi", "diverges"},
                    {"goto body; while x != nil do label body; x := x.next od", "nil dereference"},
                    {"if x != nil then goto body fi; while x != nil do label body; x := x.next od", "proved"},
                    {"goto nowhere", "there is no label 'nowhere'"},
                    {"label a; skip; label a", "the label 'a' stands twice"},
                })));
}

TEST_CASE("A limit binds counterexamples, and no proof rests on it", "[verify][limits]") {
  check_example("precondition: emp; n := *; ",
                GENERATE(values<Example>({
                    {"limit_runs(n < 5); assert(n != 3)", "assertion"},
                    {"limit_runs(n < 5); assert(n != 7)", "unknown"},
                    {"limit_faults(n < 5); assert(n != 7)", "unknown"},
                    {"limit_runs(n < 5); assert(n < 7 || n > 6)", "proved"},
                    {"while n > 0 do n := n + 1; limit_faults(n < 100) od", "diverges"},
                    {"while n > 0 do n := n + 1; limit_runs(n < 100) od", "unknown"},
                })));
}

TEST_CASE("An assumed contract serves its callers, and is listed", "[verify][assumed]") {
  const std::string header =
      "fields: next; proc fresh() returns (r) precondition: emp; postcondition: r->nil; assumed; "
      "precondition: emp; ";
  CHECK(outcome_of(header + "x := fresh(); free(x)") == "proved");
  CHECK(outcome_of(header + "x := fresh(); free(x); free(x)") != "proved");
  const Task task = syntax::parse_task(header + "x := fresh()");
  CHECK(task.warnings.empty());
  REQUIRE(task.assumptions.size() == 1);
  CHECK_THAT(task.assumptions.front().message, Catch::StartsWith("fresh keeps its contract"));
}

}  // namespace
}  // namespace wp::verify
