#include "interpret/replay.hpp"

#include <catch2/catch.hpp>

#include "interpret/states.hpp"
#include "syntax/module.hpp"

namespace wp::interpret {
namespace {

using Catch::Matchers::Contains;
using test::value_of;

// A witness that runs so many steps, or as far as it can.
struct Trial {
  Trial(const std::string& text, const std::string& initial, std::vector<Choice> choices = {},
        std::uint64_t steps = 100)
      : task(syntax::parse_task("fields: next;" + text)),
        witness{test::state_of(task.program, initial), std::move(choices), steps} {
    Playback at(task.program, witness);
    while (!at.done() && at.advance() == Status::running) {
    }
    witness.steps = at.step();
    witness.point = at.point();
    last = at.state();
  }

  std::string verdict(Ending ending) {
    witness.ending = std::move(ending);
    Budget budget;
    smt::Solver solver(budget);
    const auto outcome = replay(task, witness, solver, budget);
    return std::holds_alternative<Replayed>(outcome) ? "replayed" : std::get<Mismatch>(outcome).reason;
  }

  Task task;
  Witness witness;
  State last;
};

Choice new_cell(const std::string& address, const std::string& slot) {
  return Allocation{std::get<Address>(value_of(address)), {value_of(slot)}};
}

// The formula, over the variables of a program that mentions them in the same order.
Heap set_of(const std::string& text, const std::string& formula) {
  return syntax::parse_task("fields: next;" + text.substr(0, text.find(';')) + "; postcondition: " + formula +
                            text.substr(text.find(';')))
      .specification.postcondition.value()
      .front();
}

TEST_CASE("A fault replays under its own name only", "[interpret]") {
  using enum FaultKind;
  struct Row {
    FaultKind kind;
    std::string text, initial;
    std::vector<Choice> choices;
  };
  const Row row = GENERATE(values<Row>({
      {nil_dereference, "precondition: emp; x := x.next", "", {}},
      {use_after_free, "precondition: x->nil; free(x); x.next := nil", "x=a1 a1:nil", {}},
      {double_free, "precondition: x->nil; free(x); free(x)", "x=a1 a1:nil", {}},
      {dangling_pointer, "precondition: emp; free(x)", "x=a1", {}},
      {uninitialised_pointer, "precondition: emp; x := new(); free(x.next)", "", {new_cell("a1", "a2")}},
      {failed_assertion, "precondition: emp; assert(n != 3)", "n=3", {}},
      {division_by_zero, "precondition: emp; n := 1 % n", "", {}},
      {postcondition_violated, "precondition: emp; postcondition: x->nil; skip", "", {}},
      {leak, "precondition: x->nil; postcondition: emp; skip", "x=a1 a1:nil", {}},
  }));
  CAPTURE(row.text);
  Trial trial(row.text, row.initial, row.choices);
  CHECK(trial.verdict(ending::Faults{row.kind}) == "replayed");
  CHECK_THAT(trial.verdict(ending::Faults{missing_slot}), Contains(std::string(to_string(row.kind))));
  CHECK(trial.verdict(ending::Finishes{trial.last}) == "the run does not end normally");
  CHECK(fault_kind_named(to_string(row.kind)) == row.kind);
}

TEST_CASE("Each part of a witness is checked", "[interpret]") {
  Trial trial("precondition: x->nil; if * then y := new() fi", "x=a1 a1:nil", {true, new_cell("a2", "nil")});
  State claimed = trial.last;
  REQUIRE(trial.verdict(ending::Finishes{claimed}) == "replayed");
  Witness& witness = trial.witness;
  const auto tamper = [&](const auto& change, const std::string& expected) {
    const Witness before = witness;
    change();
    CHECK_THAT(trial.verdict(ending::Finishes{claimed}), Contains(expected));
    witness = before;
  };
  tamper([&] { witness.initial.heap.clear(); }, "does not satisfy the precondition");
  tamper([&] { witness.initial.heap[kNilAddress]; }, "allocates nil");
  tamper([&] { witness.initial.store.pop_back(); }, "does not fit");
  tamper([&] { witness.initial.store[0] = Integer(1); }, "does not fit");
  tamper([&] { witness.choices[1] = new_cell("a1", "nil"); }, "not allowed");
  tamper([&] { witness.choices[1] = new_cell("nil", "nil"); }, "not allowed");
  tamper([&] { witness.choices[1] = new_cell("a2", "7"); }, "not allowed");
  tamper([&] { witness.choices[1] = new_cell("a3", "nil"); }, "another state");
  tamper([&] { witness.choices.pop_back(); }, "missing");
  tamper([&] { witness.choices.emplace_back(true); }, "unused");
  tamper([&] { witness.steps = UINT64_MAX; }, "the run ends after");
  tamper([&] { witness.point = PointId{99}; }, "another command");
  CHECK(trial.verdict(ending::Faults{}) == "the run does not end in a fault");
}

TEST_CASE("new() may return an address that was freed", "[interpret]") {
  Trial trial("precondition: x->nil; free(x); y := new(); assert(x != y)", "x=a1 a1:nil",
              {new_cell("a1", "nil")});
  CHECK(trial.verdict(ending::Faults{FaultKind::failed_assertion}) == "replayed");
}

TEST_CASE("A run repeats up to dead variables, garbage and the names of addresses", "[interpret]") {
  const std::string walk = "precondition: true; while x != nil do x := x.next od";
  CHECK(Trial(walk, "x=a1 a1:a2 a2:a1", {}, 2).verdict(ending::Repeats{0}) == "replayed");
  CHECK(Trial(walk, "x=a1 a1:a2 a2:nil", {}, 2).verdict(ending::Repeats{0}) == "the state does not repeat");
  CHECK_THAT(Trial(walk, "x=a1 a1:a1", {}, 2).verdict(ending::Repeats{2}), Contains("empty"));
  CHECK_THAT(Trial(walk, "x=a1 a1:a1", {}, 3).verdict(ending::Repeats{0}), Contains("where it starts"));
  CHECK(Trial("precondition: emp; while true do x := new() od", "", {new_cell("a1", "nil")}, 2)
            .verdict(ending::Repeats{0}) == "replayed");
  CHECK_THAT(Trial("precondition: true; while true do x := *; free(x) od", "a1:nil", {value_of("a1")}, 3)
                 .verdict(ending::Repeats{0}),
             Contains("out of reach"));
}

TEST_CASE("A recurrent set must hold the run, and keep every state", "[interpret]") {
  const std::string text = "precondition: n != 0; while n != 0 do n := n - 2 od";
  Trial trial(text, "n=5", {}, 2);
  const auto verdict = [&](const std::string& set) {
    return trial.verdict(ending::Recurs{0, set_of(text, set)});
  };
  CHECK(verdict("n % 2 = 1 * true") == "replayed");
  CHECK_THAT(verdict("n < 0 * true"), Contains("not in the set"));
  CHECK_THAT(verdict("n != 0 * true"), Contains("lead out of the set"));
  CHECK_THAT(verdict("true"), Contains("another branch"));
  CHECK_THAT(verdict("n % 2 = 1"), Contains("malformed"));

  const std::string walk = "precondition: x != nil * true; while x != nil do x := x.next od";
  Trial on_list(walk, "x=a1 a1:a2 a2:nil", {}, 2);
  CHECK_THAT(on_list.verdict(ending::Recurs{0, set_of(walk, "x->_ * true")}), Contains("lead out"));
  CHECK_THAT(on_list.verdict(ending::Recurs{0, set_of(walk, "x != nil * true")}), Contains("might not run"));
}

TEST_CASE("A recurrent run may pick a new value in each lap", "[interpret]") {
  const std::string text = "precondition: n > m; while n > m do m := n; n := * od";
  Trial trial(text, "n=1 m=0", {Value(Integer(2))}, 3);
  const Expr m = Expr::variable(trial.task.program.variable(1));
  const auto verdict = [&](std::vector<ending::Recurs::Pick> picks) {
    return trial.verdict(ending::Recurs{0, set_of(text, "n > m * true"), std::move(picks)});
  };
  CHECK(verdict({{PointId{2}, m + Expr::literal(1)}}) == "replayed");
  CHECK_THAT(verdict({}), Contains("lead out of the set"));
  CHECK_THAT(verdict({{PointId{2}, m}}), Contains("lead out of the set"));
  CHECK_THAT(verdict({{PointId{1}, m}}), Contains("malformed"));
  CHECK_THAT(verdict({{PointId{9}, m}}), Contains("malformed"));
  CHECK_THAT(verdict({{PointId{2}, Expr::binary(Expr::Op::divide, m, m)}}), Contains("malformed"));
  CHECK_THAT(verdict({{PointId{2}, Expr::variable(Var(VarKind::bound, 0, Sort::integer))}}),
             Contains("malformed"));
}

TEST_CASE("A confined run has no way out", "[interpret]") {
  struct Row {
    std::string body;
    bool is_confined;
  };
  const Row row = GENERATE(values<Row>({
      {"n := n + 1", true},
      {"i := i + 1; n := n + 1", true},
      {"k := i; while k > 0 do k := k - 1 od; i := i + 1; n := n + 2", true},
      {"x := new(); x.next := nil", true},
      {"i := i + 1; assert(i <= n); n := n + 1", true},
      {"k := n - i; n := n + 10 / k * 0", true},
      {"i := i + 1; assert(i < n); n := n + 1", false},
      {"k := *; assert(k > 0)", false},
      {"i := i + 1", false},
      {"i := i + 1; if i >= n then break fi; n := n + 1", false},
      {"k := i; while k > 0 do k := k - 1; n := n - 1 od", false},
      {"k := *; n := n + k", false},
      {"if * then stop fi", false},
      {"assert(i < 5)", false},
      {"n := n + 1 + 0 / i", false},
      {"x := x.next", false},
      {"x := new(); free(x); free(x)", false},
  }));
  CAPTURE(row.body);
  const std::string text = "precondition: i < n; while i < n do " + row.body + " od";
  Trial trial(text, "n=1", {}, 0);
  CHECK((trial.verdict(ending::Confined{{}, trial.task.specification.precondition.front().facts}) ==
         "replayed") == row.is_confined);
  CHECK(trial.verdict(ending::Confined{}) != "replayed");
}

}  // namespace
}  // namespace wp::interpret
