#include "synth/synthesize.hpp"

#include <catch2/catch.hpp>

namespace wp::synth {
namespace {

Result result_for(const std::string& text, Property property = Property::termination) {
  Budget unlimited;
  return synthesize({.sketch = {"input.wl", text}, .property = property}, unlimited);
}

// What took the place of each hole, or else why nothing did.
std::string answer_to(const std::string& text, Property property = Property::termination) {
  const Result result = result_for(text, property);
  if (result.kind == Result::Kind::no_solution) return "no solution";
  if (result.kind != Result::Kind::solved) return "unknown";
  std::string answer;
  for (const Filled::Replacement& hole : result.program.value().replacements) {
    answer += (answer.empty() ? "" : " | ") + hole.text;
  }
  return answer;
}

struct Row {
  std::string sketch, answer;
};

void check_row(const Row& row) {
  CAPTURE(row.sketch);
  CHECK(answer_to(row.sketch) == row.answer);
}

TEST_CASE("Each kind of hole is filled", "[synth]") {
  check_row(GENERATE(values<Row>({
      {"fields: next; precondition: x->y; postcondition: x->nil; x.next := ??", "nil"},
      {"fields: l, r; precondition: x->a,b; postcondition: x->a,b * y = b; y := x.??", "r"},
      {"fields: l, r; precondition: x->a,b; postcondition: x->nil,b; x.?? := nil", "l"},
      {"fields: next; precondition: x->y * y->z; postcondition: x->y; free(??{x, x.next})", "x.next"},
      {"fields: next; precondition: x = nil \\/ x->y; if ?? then free(x) else assert(x = nil) fi",
       "x != nil"},
      {"fields: next; precondition: x->y; postcondition: emp; t := x; x := nil; ??", "free(t)"},
      {"precondition: emp; postcondition: y = a + a + 2; y := 2 * ??{a, a + 1}", "(a + 1)"},
      {"precondition: emp; postcondition: y = a + 9; y := ??{a * 2, a + ??}", "a + 9"},
      {"precondition: emp; postcondition: b = 1; a := 0; b := 0; ?? := 1", "b"},
      {"precondition: emp; assert(1 < 2)", ""},
  })));
}

TEST_CASE("Holes are filled in procedures, and over records", "[synth]") {
  check_row(GENERATE(values<Row>({
      {"record A { f } record B { g } precondition: x->B{y}; postcondition: x->B{y} * z = y; z := x.??", "g"},
      {"fields: next; proc drop(x) precondition: ls(x, nil); postcondition: emp;"
       "{ if ?? then drop(x.??); ?? fi }",
       "x != nil | next | free(x)"},
      {"proc add(n) returns (r) { return n + ?? } precondition: emp; postcondition: b = a + 14; b := "
       "add(add(a))",
       "7"},
      {"proc twice(n) returns (r) precondition: 0 <= n <= 3; postcondition: r = n + n;"
       "{ if n = 0 then return 0 fi; return twice(n - 1) + ?? }",
       "2"},
      {"proc f(a, b) returns (r) precondition: emp; postcondition: r = a - b; { r := ?? - b }"
       "precondition: emp; postcondition: z = y - x; z := f(??{x, y}, ??{x + 1, x})",
       "a | y | x"},
      {"fields: next; precondition: x->nil * y->nil; y.next := x; x.next := ??; assert(x->y)", "y"},
      {"proc spin(n) precondition: n > 0; { if n > 0 then spin(??{n, n + 0, n - 1}) fi }", "n - 1"},
      {"proc spin(n) precondition: n > 0; { if n > 0 then spin(??{n, n + 0}) fi }", "no solution"},
      {"proc idle() { skip } precondition: emp; postcondition: y = 1;"
       "for i := 1 to 40 do idle(); idle() od; y := ??{0, 1}",
       "1"},
  })));
}

TEST_CASE("A hole that no claim reaches is a mistake, unless claims were left out", "[synth]") {
  const std::string chosen =
      "proc f() returns (r) precondition: emp; postcondition: r = 1; { r := ??{0, 1} }";
  const std::string text = chosen + " proc g() { ?? }";
  CHECK_THROWS_WITH(result_for(text), Catch::Contains("no claim reaches this hole"));
  Budget unlimited;
  const Result result = synthesize({.sketch = {"input.wl", text}, .procedure = "f"}, unlimited);
  CHECK_THAT(result.program.value().text, Catch::EndsWith("{ r := 1 } proc g() { ?? }"));
  CHECK(result.unreached.size() == 1);
}

TEST_CASE("Constants come from the solver", "[synth]") {
  check_row(GENERATE(values<Row>({
      {"precondition: emp; postcondition: y = x - 98765432109876543210; y := x + ??",
       "-98765432109876543210"},
      {"precondition: emp; postcondition: y = (18 * a) - (7 * b); y := a * ?? + b * ??", "18 | -7"},
      {"precondition: n >= 0; postcondition: n <= (512 * p) * (512 * p) < n + 512; p := (n + ??) / 512",
       "511"},
      {"precondition: x <= 70000; assume(x > 0); assert(x < ??); assert(?? = x)", "70001 | x"},
      {"fields: key; precondition: x->k' * k' < 0; postcondition: x->k' * k' > 99; x.key := ??", "100"},
      {"precondition: emp; postcondition: y > 5 * y < 9 * y != 6 \\/ y < -50; y := ??{3, 0 + ??}; assert(y > "
       "0)",
       "0 + 7"},
      {"precondition: emp; postcondition: y = 4; y := 20 / ??", "5"},
      {"precondition: emp; postcondition: i = 300; i := 0; while i < ?? do i := i + 1 od", "300"},
  })));
}

TEST_CASE("A hopeless filling with infinitely many constants does not hide the solution", "[synth]") {
  // With n left as it is, every bound is refuted by a smaller n.
  check_row({"precondition: emp; n := ??; if n > ?? then n := 17 fi; assert(n = 17)", "17 | n"});
}

TEST_CASE("No solution is said only when every filling is refuted", "[synth]") {
  check_row(GENERATE(values<Row>({
      {"precondition: emp; postcondition: y = (2 * x) + 1; y := 2 * (x + ??)", "no solution"},
      {"fields: next; precondition: x->y * y->z; postcondition: emp; t := x; ??", "no solution"},
      {"fields: next; precondition: cls(x); while x != nil do x := ??{x, x.next} od", "no solution"},
      {"fields: next; precondition: x->y; n := x.?? + 1; x := x.next", "no solution"},
      {"precondition: emp; assert(2 < 1)", "no solution"},
      // The only filling is right, but the hint fails.
      {"precondition: n = 1; while n > 0 invariant n < 0 do n := ??{0} od", "unknown"},
  })));
}

TEST_CASE("A filling meets every specification", "[synth]") {
  const std::string text =
      "spec \"low\" { precondition: x = 0; postcondition: y = 1; }\n"
      "spec \"high\" { precondition: x = 5; postcondition: y = 6; }\n"
      "y := ??{1, 6, x + 1}";
  CHECK(answer_to(text) == "x + 1");
  Budget unlimited;
  const Result one = synthesize({.sketch = {"input.wl", text}, .only = "high"}, unlimited);
  CHECK(one.program.value().replacements.at(0).text == "6");
}

TEST_CASE("Without -T a filling that terminates is still preferred", "[synth]") {
  const std::string walk = "fields: next; precondition: ls(x,nil); while x != nil do x := ";
  CHECK(answer_to(walk + "??{x, x.next} od", Property::safety) == "x.next");
  CHECK(result_for(walk + "??{x, x.next} od", Property::safety).terminates);
  const Result spinning = result_for(walk + "??{x, x.next.next} od", Property::safety);
  CHECK(spinning.kind == Result::Kind::solved);
  CHECK_FALSE(spinning.terminates);
}

TEST_CASE("Everything but the holes stays byte for byte", "[synth]") {
  const std::string before =
      "\xEF\xBB\xBF// Why?? \xE9\r\nprecondition: emp;\r\npostcondition: y = 3;\r\n\ty  :=";
  const std::string after = " /* ?? */ ;";
  CHECK(result_for(before + "??" + after).program.value().text == before + "3" + after);
}

}  // namespace
}  // namespace wp::synth
