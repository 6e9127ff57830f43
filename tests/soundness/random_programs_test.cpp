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
}

// These need lemmas and measures that random programs seldom do. It is slow: run `test_soundness [long]`.
TEST_CASE("No run contradicts the verdict on a benchmark with one slip", "[.long]") {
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
}

}  // namespace
}  // namespace wp::test
