#include "abduce/abduce.hpp"

#include <catch2/catch.hpp>

#include "verify/verify.hpp"

namespace wp::abduce {
namespace {

using Catch::Contains;

// Whatever comes back is proved again from its text alone.
Result completed(const std::string& text, Property property = Property::termination) {
  Budget budget;
  Result result = abduce(syntax::Draft({"in.wl", text}, std::nullopt), property, budget);
  if (!result.text) return result;
  for (const Task& task : syntax::Module({"out.wl", *result.text}, std::nullopt).tasks(property)) {
    const verify::Verdict verdict = verify::verify(task, budget);
    CHECK(std::holds_alternative<verify::Proved>(verdict.outcome));
    CHECK_FALSE(verdict.vacuous);
  }
  return result;
}

std::string precondition_of(const std::string& text, Property property = Property::termination) {
  const Result result = completed(text, property);
  REQUIRE(result.text);
  return result.inferred.back().precondition;
}

TEST_CASE("A precondition is general, and uses the library where that fits", "[abduce]") {
  const auto [program, precondition] = GENERATE(table<std::string, std::string>({
      {"fields: next; while x != nil do x := x.next od", "ls(x, nil)"},
      {"fields: next; while x != nil do x := x.next.next od", "EvenList(x, nil)"},
      {"fields: next; y := x.next", "x->_"},
      {"fields: l, r; while x != nil do if * then x := x.l else x := x.r fi od", "bt(x)"},
      {"fields: next; precondition: rest(x, y); while x != y do x := x.next od", "ls(x, y)"},
      {"q := 10 / d", "d != 0"},
      {"x := nil", "emp"},
  }));
  CAPTURE(program);
  CHECK(precondition_of(program) == precondition);
}

TEST_CASE("Termination may need more than safety does", "[abduce]") {
  const std::string countdown = "while n != 0 do n := n - 1 od";
  CHECK(precondition_of(countdown, Property::safety) == "emp");
  CHECK(precondition_of(countdown) == "n >= 0");
}

TEST_CASE("A given part of the precondition stays, and a named specification gets its own", "[abduce]") {
  const std::string walk = "while x != nil do x := x.next od";
  CHECK(precondition_of("fields: next; precondition: y->nil * rest(x);" + walk) == "y->nil * ls(x, nil)");
  CHECK_THAT(completed("fields: next; spec \"{\" { postcondition: true }" + walk).text.value_or(""),
             Contains("spec \"{\" { precondition: ls(x, nil); postcondition: true }"));
}

TEST_CASE("Procedures get contracts, and share what is defined for them", "[abduce]") {
  const Result result = completed(
      "record Node { left, right, key: int }"
      "proc size(t) returns (n) { n := 0; if t != nil then a := size(t.left); b := size(t.right); n := a + b "
      "+ 1 fi }"
      "proc fell(t) { if t != nil then fell(t.left); fell(t.right); free(t) fi }"
      "n := size(root); fell(root)");
  REQUIRE(result.inferred.size() == 3);
  CHECK(result.inferred[0].postcondition == "Node_tree(t)");
  CHECK(result.inferred[1].postcondition == "emp");
  CHECK(result.inferred[2].precondition == "Node_tree(root)");
}

TEST_CASE("A new predicate takes no name that the file has", "[abduce]") {
  CHECK(precondition_of("record Item { next } while Item_list != nil do Item_list := Item_list.next od") ==
        "Item_list2(Item_list)");
}

TEST_CASE("A program that always fails gets no precondition, not even a false one", "[abduce]") {
  const std::string program = GENERATE("fields: next; x := nil; y := x.next", "while true do skip od",
                                       "fields: next; free(x); free(x)");
  const Result result = completed(program);
  CHECK_FALSE(result.text);
  CHECK(result.obstacle);
}

TEST_CASE("A false claim of the user's is not passed on", "[abduce]") {
  const Result result = completed("fields: next; proc bad(x) precondition: emp; { free(x) } y := nil");
  CHECK_FALSE(result.text);
  CHECK_THAT(result.obstacle.value_or(Diagnostic{}).message, Contains("bad was not proved"));
}

}  // namespace
}  // namespace wp::abduce
