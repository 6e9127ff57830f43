// Statements that bear on nothing must change no verdict.
#include <algorithm>
#include <catch2/catch.hpp>
#include <random>
#include <ranges>

#include "common/process.hpp"
#include "common/table.hpp"
#include "syntax/module.hpp"
#include "verify/verify.hpp"

namespace wp::verify {
namespace {

// They go in front of random commands, and use variables of their own.
std::string with_harmless_statements(const std::string& path, unsigned seed) {
  const std::vector<std::string> statements{"skip; ",
                                            "spare_count := spare_count + 1; ",
                                            "spare_sum := spare_sum + 2 * spare_count; ",
                                            "spare_pointer := nil; ",
                                            "spare_choice := *; spare_count := spare_count - spare_choice; ",
                                            "if * then spare_count := spare_count + 3 fi; "};
  std::vector<Line> lines = syntax::load_module(path).tasks(Property::termination).back().program.lines;
  std::ranges::sort(lines, {}, [](const Line& line) { return line.span.begin; });
  std::mt19937 dice(seed);
  std::string text = test::contents(path);
  // Such as the call that starts the task of a contract, or the copy that `old` needs.
  const auto is_implied = [&](const Line& line) {
    const std::string_view rest = std::string_view(text).substr(line.span.begin);
    return rest.starts_with("proc ") || rest.starts_with("precondition:") || rest.starts_with("spec ");
  };
  for (const Line& line : std::views::reverse(lines)) {
    if (line.kind == Line::Kind::command && !is_implied(line) && dice() % 3 == 0)
      text.insert(line.span.begin, statements[dice() % statements.size()]);
  }
  return text;
}

// Or the last claim's proof.
Outcome first_failure(const std::string& text, Budget& budget) {
  const std::vector<Task> tasks = syntax::Module({"input.wl", text}).tasks(Property::termination);
  for (std::size_t i = 0;; ++i) {
    Outcome outcome = verify(tasks.at(i), budget).outcome;
    if (i + 1 == tasks.size() || !std::holds_alternative<Proved>(outcome)) return outcome;
  }
}

void check_benchmarks(std::size_t stride) {
  const std::string folder = WP_SOURCE_DIR "/benchmarks/whl/";
  unsigned seed = Catch::rngSeed();
  for (auto& row : test::rows_of(folder + "expected.tsv")) {
    if (++seed % stride != 0 || row["undecided"] != "-" || row["expected"] == "error") continue;
    const std::string text = with_harmless_statements(folder + row["file"], seed);
    INFO(row["file"] << ", seed " << seed << ":\n" << text);
    Budget budget;
    const Outcome outcome = first_failure(text, budget);
    CHECK(std::holds_alternative<Proved>(outcome) == (row["expected"] == "terminates"));
    CHECK(std::holds_alternative<Unsafe>(outcome) == (row["expected"] == "unsafe"));
    CHECK(std::holds_alternative<Diverges>(outcome) == (row["expected"] == "diverges"));
  }
}

TEST_CASE("Harmless statements change no verdict of some benchmarks", "[verify]") { check_benchmarks(20); }

// `--rng-seed N` tries other statements.
TEST_CASE("Harmless statements change no verdict of any benchmark", "[verify][long]") { check_benchmarks(1); }

}  // namespace
}  // namespace wp::verify
