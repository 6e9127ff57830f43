#include <catch2/catch.hpp>

#include "explore/explored.hpp"
#include "testgen/default_bound.hpp"

namespace wp::test {

using merge::MergedQuery;
using symbolic::Bounds;
using testgen::Exploration;
using testgen::iterations_to_enumerate;

namespace {

TEST_CASE("Each feasible path is counted once", "[explore]") {
  struct Row {
    std::string why, text;
    std::uint64_t completed, faults, cut;
  };
  const Row row = GENERATE(values<Row>({
      {"lists of 0 to 3 cells", "precondition: ls(x,nil); while x != nil do x := x.next od", 4, 0, 1},
      {"the bound is per entry", "precondition: emp; while * do skip od; while * do skip od", 16, 0, 5},
      {"nested loops",
       "precondition: emp; i := 0; while i < 3 do i := i + 1; j := 0; while j < 3 do j := j + 1 od od", 1, 0,
       0},
      {"no end", "precondition: emp; while true do skip od", 0, 0, 1},
      {"many heaps, one path", "precondition: ls(x,nil) * ls(y,nil); z := x", 1, 0, 0},
      {"a command faults or not", "precondition: ls(x,nil); x := x.next", 2, 1, 0},
      {"a dangling pointer may hit a cell", "precondition: x->nil; y.next := x", 2, 1, 0},
      {"an address comes back", "precondition: x->nil; free(x); y := new(); if x = y then skip fi", 2, 0, 0},
      {"but not while in use", "precondition: x->nil; y := new(); if x = y then skip fi", 1, 0, 0},
      {"an assumption prunes", "precondition: emp; assume(n > 0); if n > 0 then skip fi", 1, 0, 0},
      {"a stop does not", "precondition: emp; assume(n > 0); stop", 1, 0, 0},
      {"short circuits", "precondition: emp; if a > 0 && b > 0 || c > 0 then skip fi", 5, 0, 0},
      {"a zero divisor", "precondition: emp; a := a / b", 2, 1, 0},
      {"parity", "precondition: emp; if 2 * a = 2 * b + 1 then skip fi", 1, 0, 0},
      {"a larger heap breaks the postcondition",
       "precondition: ls(x,nil); postcondition: x=nil \\/ x->nil; skip", 1, 1, 0},
      {"impossible only by induction",
       "precondition: DLL(x,nil,y,nil); if x != nil && y = nil then free(y) fi", 2, 0, 0},
      {"no initial state", "precondition: nil->x; skip", 0, 0, 0},
  }));
  CAPTURE(row.why);
  const Exploration result = Explored("fields: next;" + row.text).paths({3, 4});
  CHECK(result.completed == row.completed);
  CHECK(result.faults == row.faults);
  CHECK(result.cut == row.cut);
  CHECK(result.undecided == 0);
}

TEST_CASE("A path that the solver cannot settle is not dropped in silence", "[explore]") {
  const Exploration result =
      Explored("precondition: emp; if x*x*x + y*y*y + z*z*z = 33 then skip fi").paths();
  CHECK(result.completed == 1);
  CHECK(result.undecided == 1);
}

TEST_CASE("The default bound suits the program", "[explore]") {
  const auto iterations = [](const std::string& body) {
    Explored subject("fields: next; precondition: ls(x,nil);" + body);
    return iterations_to_enumerate(subject.task, subject.solver, subject.budget);
  };
  CHECK(iterations("while x != nil do x := x.next od") == 10);
  CHECK(iterations("i := 0; while i < 100 do i := i + 1 od") == 1000);
  CHECK(iterations("while * do if * then skip fi; if * then skip fi od") == 4);  // 341 paths, and 256 cut.
}

// The first so many runs.
std::vector<interpret::Replayed> first_runs(Explored& subject, const Bounds& bounds, std::size_t count,
                                            const testgen::Plan& plan = {}) {
  std::vector<interpret::Replayed> runs;
  Exploration result;
  struct Enough {};
  const auto keep = [&](const interpret::Replayed& run) {
    runs.push_back(run);
    if (runs.size() == count) throw Enough{};
  };
  CHECK_THROWS_AS(
      testgen::Enumeration(subject.task, bounds, subject.solver, subject.budget, keep, result, plan).run(),
      Enough);
  return runs;
}

const std::string kTreeWalk =
    "fields: l, r; precondition: bt(x) * x != nil; s := new(); s.l := x; s.r := nil; while s != nil do x := "
    "s.l; s := s.r;"
    "if x.l != nil then t := new(); t.l := x.l; t.r := s; s := t fi;"
    "if x.r != nil then t := new(); t.l := x.r; t.r := s; s := t fi od";

TEST_CASE("Short paths come first, whatever the bound", "[explore]") {
  Explored subject(kTreeWalk);
  const std::vector<interpret::Replayed> runs = first_runs(subject, {GENERATE(10U, 30U, 1000U), 4}, 64);
  // There are 64 trees of 1 to 5 cells, but a path may prove longer than it looked.
  for (const interpret::Replayed& run : runs) CHECK(run.witness().initial.heap.size() <= 6);
}

TEST_CASE("Branches without a test come early", "[explore]") {
  std::string text = "precondition: emp; s := 0;";
  for (int at = 0; at < 12; ++at) text += "if * then s := s + 1 fi;";
  text += "if * then";
  for (int at = 0; at < 20; ++at) text += " skip;";
  Explored subject(text + " s := -1 fi");
  const auto is_long = [](const interpret::Replayed& run) { return run.witness().steps > 30; };
  CHECK(std::ranges::any_of(first_runs(subject, {}, 15), is_long));
}

TEST_CASE("Paths that wait only as routes give the same runs", "[explore]") {
  Explored subject(kTreeWalk);
  CHECK(std::ranges::equal(first_runs(subject, {}, 50), first_runs(subject, {}, 50, {.most_weight_held = 0}),
                           {}, &interpret::Replayed::witness, &interpret::Replayed::witness));
}

TEST_CASE("Beyond the bound, only a new branch gets a test", "[explore]") {
  Explored subject("precondition: emp; i := 0; while * do i := i + 1 od; if i = 20 then skip fi");
  CHECK(subject.paths({3, 4}).completed == 4);
  const Exploration result = subject.paths({3, 4}, {.goes_beyond = true});
  CHECK(result.completed == 5);
  CHECK(result.beyond == 1);
  CHECK(result.cut == 1);
}

TEST_CASE("The merged query has a model exactly if a run within the bounds faults", "[explore]") {
  struct Row {
    std::string text;
    Bounds enough, too_few;
  };
  const std::string count = "i := 0; while x != nil do x := x.next; i := i + 1 od; assert(i != 3)";
  const Row row = GENERATE_COPY(values<Row>({
      {"precondition: ls(x,nil);" + count, {3, 3}, {2, 3}},
      {"precondition: ls(x,nil);" + count, {3, 3}, {3, 2}},
      {"precondition: ls(x,nil); postcondition: x=nil \\/ x->nil; skip", {0, 2}, {0, 1}},
      {"precondition: x->nil; while * do free(x) od", {2, 0}, {1, 0}},
      {"precondition: true; postcondition: spTrue(); skip", {0, 1}, {0, 0}},
      {"precondition: even(n); assert(n < 100)", {0, 0, 51}, {0, 0, 50}},
      {"precondition: n = 9; postcondition: upto(n); skip", {0, 0, 9}, {0, 0, 5}},
      {"precondition: emp; postcondition: emp \\/ x->_; while * do x := new() od", {2, 0}, {1, 0}},
  }));
  CAPTURE(row.text);
  Explored subject(
      "even { emp => even(0) | even(n - 2) => even(n) }; upto { n = 0 => upto(n) | n > 3 * upto(n - 1) => "
      "upto(n) }; fields: next;" +
      row.text);
  CHECK(MergedQuery(subject.executor, row.enough).find_fault().fault.has_value());
  const MergedQuery smaller(subject.executor, row.too_few);
  const MergedQuery::Answer answer = smaller.find_fault();
  CHECK((answer.is_decided && !answer.fault));
  CHECK_FALSE(smaller.covers_everything());
}

TEST_CASE("The merged query grows with the program, not with its paths", "[explore]") {
  const auto size = [](int tests) {
    std::string text = "precondition: emp; s := 0;";
    for (int at = 0; at < tests; ++at) text += "if x" + std::to_string(at) + " > 0 then s := s + 1 fi;";
    return MergedQuery(Explored(text + "assert(s >= 0)").executor, {}).script().size();
  };
  CHECK(size(80) < 3 * size(40));
}

}  // namespace
}  // namespace wp::test
