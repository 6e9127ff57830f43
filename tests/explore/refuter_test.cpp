#include "refute/refuter.hpp"

#include <catch2/catch.hpp>

#include "explore/explored.hpp"

namespace wp::test {

using refute::Refuter;

namespace {

constexpr std::uint64_t kStepsInTests = 400'000;
const std::string kPlain = "fields: next; precondition: emp;";
const std::string kHalfImpossible = "fields: next; precondition: y = nil * z != nil * ls(y,z) \\/ u->nil;";
const std::string kOnAList = "fields: next; precondition: ls(x,nil);";

struct Hunt : test::Explored {
  Hunt(const std::string& text, Property property, Refuter::Manner manner = Refuter::Manner::thorough)
      : Explored(text, property), refuter(task, solver, budget, log, manner) {}
  Log log;
  Refuter refuter;
};

std::string thirty_bits() {
  std::string text = kPlain + "s := 0;";
  for (int at = 0; at < 30; ++at) text += "if * then s := 2 * s + 1 else s := 2 * s fi;";
  return text + "assert(s != 715827001)";
}

TEST_CASE("Faults are found on the smallest heap that shows them", "[explore]") {
  using enum interpret::FaultKind;
  struct Row {
    std::string text;
    interpret::FaultKind kind;
    std::size_t cells;
  };
  const std::string count = "i := 0; while x != nil do x := x.next; i := i + 1 od;";
  const Row row = GENERATE_COPY(values<Row>({
      {kOnAList + "while x != nil do x := x.next.next od", nil_dereference, 1},
      {kOnAList + "while x != nil do free(x); x := x.next od", use_after_free, 1},
      {kOnAList + count + "assert(i != 40)", failed_assertion, 40},
      {kOnAList + "postcondition: emp; if x != nil then free(x) fi", leak, 2},
      {"fields: next, other; precondition: ls(x,nil); if x != nil then x := x.other fi", missing_slot, 1},
      {"fields: l, r; precondition: bt(x); i := 0;"
       "while x != nil do if i % 2 = 0 then x := x.l else x := x.r fi; i := i + 1 od; assert(i < 8)",
       failed_assertion, 8},
      {test::kListWithKeys +
           "precondition: keys(x); k := 0; i := 0;"
           "while x != nil && x.key > k do k := x.key; x := x.next; i := i + 1 od; assert(i < 5 || k > 5)",
       failed_assertion, 5},
      {kPlain + "x := new(); free(x); y := new(); if x = y then free(x); free(y) fi", double_free, 0},
      {kPlain + "i := 25; while * do i := i - 1; s := 100 / i od", division_by_zero, 0},
      {kPlain + "i := 0; while i < n do i := i + 1; assert(i != 1000) od", failed_assertion, 0},
      {kPlain + "assume(a > 1 && b > 1); assert(a * b != 391)", failed_assertion, 0},
      {"fields: next; precondition: true; postcondition: spTrue(); skip", leak, 1},
      {thirty_bits(), failed_assertion, 0},
  }));
  CAPTURE(row.text);
  Hunt hunt(row.text, Property::safety);
  hunt.refuter.run(kStepsInTests);
  const interpret::Replayed& run = hunt.refuter.fault().value();
  CHECK(run.fault().value().kind == row.kind);
  CHECK(run.witness().initial.heap.size() == row.cells);
}

TEST_CASE("Endless runs are found, whether or not they repeat", "[explore]") {
  const std::string text = GENERATE(values<std::string>({
      "fields: next; precondition: cls(x); while x != nil do x := x.next od",
      kOnAList + "i := 0; while x != nil do if i != 7 then x := x.next; i := i + 1 fi od",
      kOnAList + "while x != nil do t := new(); t.next := x.next; x.next := t; x := t od",
      kOnAList + "while x != nil do p := x; while p.next != nil do p := p.next od;"
                 "t := new(); t.next := nil; p.next := t od",
      // Their second laps reach a join in the same state as their first.
      kOnAList + "while * do if x != nil then x.next := y fi; x := new() od",
      kOnAList + "while * do if x != nil then x := x.next fi; y := x od",
      // The first disjunct is impossible, in a part that the loop never looks at.
      kHalfImpossible + "while x != nil do x := new(); x := x.next od",
      kPlain + "while n != 0 do n := n / 2 od",
      kPlain + "assume(n > 0); while n != 0 do n := n - 3 od",
      kPlain + "assume(y < 0); while x > 0 do x := x + y; y := y + 1 od",
      kPlain + "while x != 0 do x := -2 * x od",
      kPlain + "while x > 1 do x := x * x od",
      kPlain + "assume(b > 0); while a > 0 do t := a + b; a := b; b := t od",
      kPlain + "while n > 0 do i := 0; while i < n do i := i + 1 od; n := n + 1 od",
      kPlain + "i := 0; while i < n do j := i; while j > 0 do j := j - 1 od; i := i + 1; n := n + 1 od",
      kPlain + "n := 1; x := new(); while n > 0 do free(x); x := new(); n := n + 1 od",
  }));
  CAPTURE(text);
  Hunt hunt(text, Property::termination);
  hunt.refuter.run(kStepsInTests);
  CHECK(hunt.refuter.endless().has_value());
  CHECK_FALSE(hunt.refuter.fault().has_value());
}

TEST_CASE("What bears on no branch hides neither an endless run nor a fault", "[explore]") {
  const std::string harmless =
      GENERATE(as<std::string>(), "zz := zz + 1", "zz := zz + 1; assert(zz > 0)", "zq := zp; zp := a",
               "zc := new(); free(zc)", "log.visits := log.visits + 1");
  struct Row {
    std::string text;  // With @ for the statement.
    bool faults;
  };
  const auto move = [](const std::string& from, const std::string& to) {
    return "assume(" + from + " != nil); t := " + from + "; " + from + " := t.next; t.next := " + to + "; " +
           to + " := t";
  };
  const Row row = GENERATE_COPY(values<Row>({
      {"while a != nil do @; if * then " + move("a", "b") + " elif * then " + move("b", "c") + " else " +
           move("c", "a") + " fi od",
       false},
      {"while i < n do j := i; while j > 0 do @; j := j - 1 od; i := i + 1; @; n := n + 1 od", false},
      {"assume(n > 0); while n != 0 do @; n := n - 2 od", false},
      {"i := 0; while * do if * then @ elif * then i := i + 1 else @; i := 0 fi; if i = 25 then free(nil) fi "
       "od",
       true},
  }));
  std::string body = row.text;
  for (std::size_t at = 0; (at = body.find('@')) != std::string::npos;) body.replace(at, 1, harmless);
  CAPTURE(body);
  Hunt hunt(
      "jobs { x = nil => jobs(x) | x->y',_ * jobs(y') => jobs(x) }; fields: next, visits;"
      "precondition: jobs(a) * jobs(b) * jobs(c) * log->nil,_; zz := 0;" +
          body,
      row.faults ? Property::safety : Property::termination);
  hunt.refuter.run(kStepsInTests);
  CHECK(hunt.refuter.fault().has_value() == row.faults);
  CHECK(hunt.refuter.endless().has_value() != row.faults);
}

TEST_CASE("An endless loop is found behind any number of branches", "[explore]") {
  const auto found_after = [](const std::string& step, const std::string& last) {
    std::string text = "fields: next; precondition: ls(u,nil) * ls(v,nil);";
    for (int round = 0; round < 40; ++round) text += step;
    Hunt hunt(text + last, Property::termination);
    hunt.refuter.run(kStepsInTests);
    return hunt.refuter.endless().value().witness();
  };
  const std::string push = "t := new(); t.next := u; u := t;";
  const std::string deal =
      "p := nil; while u != nil do t := u.next; if * then u.next := v; v := u else u.next := p; p := u fi; u "
      ":= t od; u := p;";
  CHECK(found_after(push + deal, "if u != nil && u.next != nil then while u != v do skip od fi").steps > 200);
  // Each step doubles the list, so no run to the loop could be played.
  const std::string twice = "c := u; while c != nil do t := new(); t.next := u; u := t; c := c.next od;";
  const std::string pop = "if u != nil then t := u.next; free(u); u := t fi;";
  CHECK(found_after(pop + push + twice + twice, deal + "while u != nil do skip od").steps == 0);
}

TEST_CASE("A loop that only takes long is not called endless", "[explore]") {
  const std::string text = GENERATE(values<std::string>({
      kPlain + "i := 0; while i < 1000000000 do i := i + 1 od",
      kPlain + "z := 0; while * do z := z + 1; assume(z < 1000000) od",
      kPlain + "assume(y > 1000); while x > 0 do x := x + y; y := y - 1 od",
      kPlain + "i := 0; while i != 3000000 do x := new(); i := i + 3 od",
      kOnAList + "while x != nil do t := new(); t.next := x.next; x.next := t; x := t.next od",
  }));
  CAPTURE(text);
  Hunt hunt(text, Property::termination);
  hunt.refuter.run(kStepsInTests / 8);
  CHECK_FALSE(hunt.refuter.endless().has_value());
  CHECK_FALSE(hunt.refuter.fault().has_value());
}

TEST_CASE("A glance decides chains of comparisons, and leaves the rest to the solver", "[explore]") {
  const auto finds = [](const std::string& body, Refuter::Manner manner) {
    Hunt hunt(kPlain + body, Property::safety, manner);
    hunt.refuter.run(kStepsInTests);
    return hunt.refuter.fault().has_value();
  };
  CHECK(finds("assume(0 <= a && a < b && b < c && c < d && d < 9); assert(a < 4)", Refuter::Manner::glance));
  CHECK(finds("assume(n > 0); assert(n / 7 % 5 != 3)", Refuter::Manner::glance));
  const std::string hard = "assume(a > 1 && b > 1); assert(a * b != 391)";
  CHECK_FALSE(finds(hard, Refuter::Manner::glance));
  CHECK(finds(hard, Refuter::Manner::thorough));
}

}  // namespace
}  // namespace wp::test
