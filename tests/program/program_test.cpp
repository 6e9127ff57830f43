#include <catch2/catch.hpp>
#include <set>

#include "program/liveness.hpp"
#include "program/print.hpp"
#include "syntax/module.hpp"
#include "syntax/random_commands.hpp"

namespace wp {
namespace {

struct ProgramRow {
  std::string text, expected;
};

std::vector<std::set<Var>> live_by_iteration(const Program& program) {
  std::vector<std::set<Var>> live(program.points.size());
  for (std::vector<std::set<Var>> before; before != live;) {
    before = live;
    for (std::size_t at = live.size(); at-- > 0;) {
      const Point& point = program.points[at];
      std::set<Var> now;
      for (const PointId next : successors(point))
        now.insert(live[index(next)].begin(), live[index(next)].end());
      if (const auto written = variable_written(point.command)) now.erase(*written);
      for (const Var read : variables_read(point.command)) now.insert(read);
      live[at] = now;
    }
  }
  return live;
}

TEST_CASE("A variable is live if a command, a hint or the postcondition may read it", "[liveness]") {
  const ProgramRow row = GENERATE(values<ProgramRow>({
      {"x := y; free(x)", "y"},
      {"x := x.next", "x"},
      {"x.next := y; n := m + k", "xymk"},
      {"x := *; if x = y then fi", "y"},
      {"while * do free(x); x := y od", "xy"},
      {"postcondition: x->y; y := nil", "x"},
      {"postcondition: x->y; stop", ""},
      {"y := nil; while * invariant x->y * z'->nil do od", "x"},
  }));
  const Task task = syntax::parse_task("fields: next; precondition: emp; " + row.text);
  Budget budget;
  const Liveness liveness(task, budget);
  std::string names;
  for (const Var var : liveness.at(PointId{})) names += task.program.variables[var.index()];
  CAPTURE(row.text);
  CHECK(names == row.expected);
}

TEST_CASE("A read is idle if nothing depends on what it feeds", "[liveness]") {
  const ProgramRow row = GENERATE(values<ProgramRow>({
      {"while * do n := n + m od", ""},
      {"while * do n := n + m od; assert(n > 0)", "nm"},
      {"postcondition: k > 0; n := m; k := n + 1", "m"},
      {"n := 1 / m", "m"},
      {"y := x.next; z := y", "x"},
      {"y := z; x.next := y", "zx"},
  }));
  const Task task = syntax::parse_task("fields: next; precondition: emp; " + row.text);
  Budget budget;
  const Liveness liveness(task, budget, Liveness::IdleReads::ignore);
  std::string names;
  for (const Var var : liveness.at(PointId{})) names += task.program.variables[var.index()];
  CAPTURE(row.text);
  CHECK(names == row.expected);
}

TEST_CASE("Liveness is the least solution of its equations", "[liveness]") {
  testing::RandomCommands commands(2);
  Budget budget;
  for (int round = 0; round < 300; ++round) {
    const std::string text = commands.program();
    CAPTURE(text);
    const Task task = syntax::parse_task(text);
    const Liveness liveness(task, budget);
    const std::vector<std::set<Var>> expected = live_by_iteration(task.program);
    for (std::size_t at = 0; at < expected.size(); ++at)
      REQUIRE(std::ranges::equal(liveness.at(id_at<PointId>(at)), expected[at]));
  }
}

TEST_CASE("A sequent shows what is left to run", "[print]") {
  const ProgramRow row = GENERATE(values<ProgramRow>({
      {"", ""},
      {"while x != nil do x := x.next od", "0: while x!=nil do 1: ... od"},
      {"while * do od; skip", "0: while * do 0: ... od; 1: ..."},
      {"while x != nil && y != nil do skip od", "0: while x!=nil && y!=nil do 2: ... od"},
      {"while !(x.next = nil) /* more */ do skip od", "0: while !(x.next=nil) do 2: ... od"},
      {"x.next := x.next.next; skip", "0: x.next := x.next.next; 3: ..."},
      {"assume(n > 0 || -(n - 1) * 2 = 4); skip", "0: assume(n > 0 || -(n - 1) * 2 = 4); 3: ..."},
      {"if x = y then skip else stop fi", "0: if x=y then 1: ... else 2: ... fi"},
      {"assert(n > 0); skip", "0: assert(n > 0); 2: ..."},
      {"free(x); skip", "0: free(x); 1: ..."},
      {"stop; skip", "0: stop"},
      {"while true do break od", "0: while true do 1: ... od"},
      {"while false do skip od", "0: while false do 1: ... od"},
      {"assert(false)", "0: assert(false)"},
      {"return; skip", "0: return"},
  }));
  CHECK(continuation(PointId{}, syntax::parse_task("fields: next; precondition: emp; " + row.text).program) ==
        row.expected);
}

}  // namespace
}  // namespace wp
