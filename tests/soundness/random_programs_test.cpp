// The prover against the interpreter. `test_soundness --rng-seed N` tries other programs.
#include <catch2/catch.hpp>
#include <map>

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

TEST_CASE("No run contradicts a proof, and every certificate is valid", "[soundness]") {
  constexpr int kPrograms = 60;
  const auto dialect = GENERATE(Dialect::lists, Dialect::trees, Dialect::counters, Dialect::records);
  Dice dice(Catch::rngSeed());
  Oracle oracle(Catch::rngSeed());
  std::map<Kind, int> counts;
  for (int i = 0; i < kPrograms; ++i) {
    const std::string text = random_program(dialect, dice);
    CAPTURE(text);
    const Task task = syntax::parse_task(text, dice.percent(70) ? Property::termination : Property::safety);
    CAPTURE(task.property);
    verify::Verdict verdict;
    CHECK_NOTHROW(verdict = quick_verdict(task));
    if (verdict.safety) {
      Task weaker = task;
      weaker.property = Property::safety;
      CHECK(oracle.refute(weaker, verdict.safety->proof()).empty());
    }
    const std::string written = certificate_of(task, verdict);
    if (written.empty()) continue;
    const Kind kind = finding_on(written, task);
    CHECK(index(kind) == verdict.outcome.index());
    ++counts[kind];
    if (const auto* proved = std::get_if<verify::Proved>(&verdict.outcome)) {
      const std::string found = oracle.refute(task, proved->theorem.proof());
      CAPTURE(found, verdict.vacuous);
      CHECK(found.empty());
    }
  }
  CAPTURE(dialect, counts[Kind::diverges]);
  CHECK(counts[Kind::proved] >= kPrograms / 10);
  CHECK(counts[Kind::unsafe] >= kPrograms / 10);
}

}  // namespace
}  // namespace wp::test
