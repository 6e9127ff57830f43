// The prover against the interpreter. `test_soundness --rng-seed N` tries other programs.
#include <catch2/catch.hpp>
#include <map>
#include <set>

#include "common/process.hpp"
#include "soundness/evidence.hpp"
#include "soundness/oracle.hpp"
#include "soundness/programs.hpp"
#include "syntax/module.hpp"

namespace wp::test {
namespace {

using Kind = certificate::Finding::Kind;

TEST_CASE("The oracle sees each way in which a claim can be false", "[soundness]") {
  const auto [text, expected] = GENERATE(table<std::string, std::string>({
      {"precondition: ls(x,nil); while x!=nil do x := x.next.next od", "a run faults"},
      {"precondition: x->nil; free(x); y := new(); if x=y then free(z) fi", "a run faults"},
      {"precondition: n > 2; assert(n != 4)", "a run faults"},
      {"precondition: ls(x,nil); postcondition: emp; if x!=nil then free(x) fi", "a run breaks"},
      {"precondition: cls(x); while x!=nil do x := x.next od", "a run repeats"},
      {"precondition: emp; while n != 0 do n := n - 2 od", "a run goes on"},
  }));
  const Task task = syntax::parse_task("fields: next; " + text, Property::termination);
  CHECK_THAT(Oracle(1).refute(task), Catch::StartsWith(expected));
}

// The claim is true each time, so only the one sequent can give the proof away.
TEST_CASE("The oracle sees a false sequent inside a proof", "[soundness]") {
  const Task task = syntax::parse_task(
      "fields: next; precondition: x->y * y->nil; postcondition: y->nil; free(x); x := y.next",
      Property::termination);
  const Heap whole = task.specification.precondition.front();
  const Formula rest = task.specification.postcondition.value();
  const PointId start{0};
  const PointId freed = task.program.at(start).next;
  const kernel::Proof tables{
      .definitions = task.definitions,
      .conclusions = {rest},
      .postconditions = {kernel::own_postcondition(task), {{freed, rest}}, {{freed, Formula{whole}}}}};
  const auto found_in = [&](const Heap& heap, kernel::Goal goal) {
    kernel::Proof proof = tables;
    proof.nodes = {{whole, kernel::ProgramGoal{start}}, {heap, goal}};
    return Oracle(1).refute(task, proof);
  };
  using Catch::StartsWith;
  using kernel::ProgramGoal;
  CHECK(found_in(rest.front(), ProgramGoal{freed}).empty());
  CHECK_THAT(found_in(rest.front(), ProgramGoal{start}), StartsWith("node 1: a run "));
  CHECK_THAT(found_in(whole, ProgramGoal{freed}), StartsWith("node 1: a run breaks the postcondition"));
  CHECK(found_in(rest.front(), kernel::ConclusionId{0}).empty());
  CHECK_THAT(found_in(whole, kernel::ConclusionId{0}), StartsWith("node 1: the entailment fails"));
  CHECK(found_in(whole, ProgramGoal{start, kernel::PostconditionId{1}}).empty());
  CHECK_THAT(found_in(whole, ProgramGoal{start, kernel::PostconditionId{2}}),
             StartsWith("node 1: a run breaks an outlet"));
}

TEST_CASE("The oracle counts a sequent of which it finds no state, unless it has none", "[soundness]") {
  const auto [precondition, tried, missed] = GENERATE(table<std::string, int, int>({
      {"ls(x,nil)", 1, 0},
      {"x->y * x->z", 0, 0},
      {"count(x,100)", 0, 1},
  }));
  Oracle oracle(1);
  const std::string count =
      "count { n = 0 => count(x,n) | x->y' * count(y',n-1) => count(x,n) } fields: next;";
  CHECK(oracle.refute(syntax::parse_task(count + "precondition: " + precondition + "; skip")).empty());
  CHECK(oracle.sequents().tried == tried);
  CHECK(oracle.sequents().missed == missed);
}

void check_few_missed(const Oracle& oracle) {
  CHECK(oracle.sequents().tried > 0);
  CHECK(oracle.sequents().missed * 50 <= oracle.sequents().tried);
}

// Holds the verdict against the oracle and the checker, and gives what its certificate shows.
Kind cross_check(const Task& task, Oracle& oracle) {
  CAPTURE(task.property);
  verify::Verdict verdict;
  CHECK_NOTHROW(verdict = quick_verdict(task));
  if (verdict.safety) {
    Task weaker = task;
    weaker.property = Property::safety;
    CHECK_THAT(oracle.refute(weaker, verdict.safety->proof()), Catch::Equals(""));
  }
  if (const auto* proved = std::get_if<verify::Proved>(&verdict.outcome))
    CHECK_THAT(oracle.refute(task, proved->theorem.proof()), Catch::Equals(""));
  const std::string written = certificate_of(task, verdict);
  if (written.empty()) return Kind::invalid;
  const Kind kind = finding_on(written, task);
  CHECK(index(kind) == verdict.outcome.index());
  return kind;
}

TEST_CASE("No run contradicts a proof, and every certificate is valid", "[soundness]") {
  constexpr int kPrograms = 60;
  const auto dialect = GENERATE(Dialect::lists, Dialect::trees, Dialect::counters, Dialect::records);
  Dice dice(Catch::rngSeed());
  Oracle oracle(Catch::rngSeed());
  std::map<Kind, int> counts;
  for (int i = 0; i < kPrograms; ++i) {
    const std::string text = random_program(dialect, dice);
    CAPTURE(text);
    const Property property = dice.percent(70) ? Property::termination : Property::safety;
    ++counts[cross_check(syntax::parse_task(text, property), oracle)];
  }
  CAPTURE(dialect, counts[Kind::diverges], counts[Kind::invalid]);
  CHECK(counts[Kind::proved] >= kPrograms / 10);
  CHECK(counts[Kind::unsafe] >= kPrograms / 10);
  check_few_missed(oracle);
}

// These need lemmas and measures that random programs seldom do.
TEST_CASE("No run contradicts the verdict on a benchmark with one slip", "[soundness][long]") {
  std::set<std::filesystem::path> files;
  for (const auto& file : std::filesystem::recursive_directory_iterator(WP_SOURCE_DIR "/benchmarks/whl")) {
    if (file.path().extension() == ".wl" && file.path().parent_path().filename() != "pitfalls")
      files.insert(file);
  }
  Dice dice(Catch::rngSeed());
  Oracle oracle(Catch::rngSeed());
  std::map<Kind, int> counts;
  for (const std::filesystem::path& file : files) {
    const std::string text = with_a_slip(contents(file), dice);
    CAPTURE(file, text);
    std::vector<Task> tasks;
    try {
      tasks = syntax::Module({file, text}).tasks(Property::termination);
    } catch (const InputError&) {
      continue;
    }
    for (const Task& task : tasks) ++counts[cross_check(task, oracle)];
  }
  CHECK(counts[Kind::proved] >= 10);
  CHECK(counts[Kind::unsafe] >= 10);
  check_few_missed(oracle);
}

}  // namespace
}  // namespace wp::test
