// `track cells`: the kernel is given true proofs of safety, and must itself see whether a cell is lost.
#include <catch2/catch.hpp>
#include <random>

#include "syntax/module.hpp"
#include "verify/verify.hpp"

namespace wp::verify {
namespace {

Task task_of(const std::string& procedures, const std::string& commands) {
  return syntax::parse_task(
      "fields: next; track cells; global g; "
      "proc cell(rest) returns (r) { r := new(); r.next := rest } " +
      procedures + " precondition: emp; postcondition: ls(g,nil); g := nil; " + commands);
}

Verdict verdict_on(const Task& task) {
  Budget budget;
  return verify(task, budget, {}, 300'000);
}

bool loses_a_cell(const Task& task) {
  const Verdict verdict = verdict_on(task);
  const auto* unsafe = std::get_if<Unsafe>(&verdict.outcome);
  return unsafe != nullptr && unsafe->run.fault().value().kind == interpret::FaultKind::lost_cell;
}

// Empty if the program is not proved even without tracking.
std::optional<bool> kernel_accepts(const Task& task) {
  Task untracked = task;
  untracked.specification.keepers.reset();
  const Verdict verdict = verdict_on(untracked);
  const auto* proved = std::get_if<Proved>(&verdict.outcome);
  if (proved == nullptr) return std::nullopt;
  CHECK_FALSE(proved->theorem.proves(task));
  Budget budget;
  smt::Solver solver(budget);
  return std::holds_alternative<kernel::Theorem>(
      kernel::certify(task, Property::safety, proved->theorem.proof(), solver, budget));
}

TEST_CASE("A cell that nothing leads to is lost, wherever the run goes next", "[verify][tracking][trap]") {
  const std::string procedures =
      "proc make() returns (r) { r := cell(nil) } proc drop() { t := cell(nil) } proc quit() { stop }";
  const auto [commands, is_lost] = GENERATE(table<std::string, bool>({
      {"x := cell(nil); free(x)", false},
      {"g := cell(nil)", false},
      {"while * do g := cell(g) od", false},
      {"x := make(); free(x)", false},
      {"x := cell(nil); x := nil; stop", true},
      {"x := cell(nil); x := nil; while true do skip od", true},
      {"x := cell(nil); x.next := x; x := nil; stop", true},
      {"g := cell(nil); g := cell(g); g.next := nil; stop", true},
      {"g := cell(nil); g := cell(g); free(g); g := nil; stop", true},
      {"drop(); stop", true},
      {"x := make(); x := nil; quit()", true},
  }));
  CAPTURE(commands);
  const Task task = task_of(procedures, commands);
  CHECK(loses_a_cell(task) == is_lost);
  CHECK(std::holds_alternative<Proved>(verdict_on(task).outcome) != is_lost);
  if (is_lost) CHECK_FALSE(kernel_accepts(task).value());
}

TEST_CASE("The kernel accepts no program of which a run loses a cell", "[verify][tracking][random]") {
  const std::vector<std::string> pieces{"g := cell(g)",
                                        "x := cell(x)",
                                        "x := g",
                                        "g := x",
                                        "x := nil",
                                        "if x != nil then x := x.next fi",
                                        "if g != nil then g.next := nil fi",
                                        "while * do g := cell(g) od",
                                        "g := same(g)",
                                        "if * then stop fi"};
  std::mt19937 random(GENERATE(1U, 2U));
  std::size_t accepted = 0;
  std::size_t refused = 0;
  for (int round = 0; round < 25; ++round) {
    std::string commands = "x := nil; ";
    for (int length = 0; length < 3; ++length) commands += pieces[random() % pieces.size()] + "; ";
    CAPTURE(commands);
    const Task task = task_of("proc same(p) returns (r) { r := p }", commands + "stop");
    const std::optional<bool> accepts = kernel_accepts(task);
    if (accepts == true) CHECK_FALSE(loses_a_cell(task));
    accepted += accepts == true ? 1 : 0;
    refused += accepts == false ? 1 : 0;
  }
  CHECK(accepted > 0);
  CHECK(refused > 0);
}

}  // namespace
}  // namespace wp::verify
