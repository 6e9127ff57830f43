#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "common/process.hpp"

namespace wp::test {
namespace {

using Catch::Contains;
using Catch::StartsWith;

constexpr std::string_view kDoubling = "precondition: emp; postcondition: y = x + x;\ny := x * ";

Finished fill_doubling(const std::string& hole, std::vector<std::string> options = {}) {
  options.emplace_back("-");
  return run("while_synth", std::move(options), std::string(kDoubling) + hole);
}

TEST_CASE("Standard output holds the program and nothing else", "[synth][cli]") {
  const Finished done = fill_doubling("??", {"-s", "-d"});
  CHECK(done.status == 0);
  CHECK(done.out == std::string(kDoubling) + "2");
  CHECK_THAT(done.err, Contains("proved: [2]") && Contains("candidates tried = ") &&
                           Contains("counterexamples used = "));
}

TEST_CASE("A precondition that no state satisfies gets a warning", "[synth][cli]") {
  const Finished done = run("while_synth", {"-"}, "precondition: x != x;\nx := ??");
  CHECK(done.status == 0);
  CHECK_THAT(done.err, StartsWith("<stdin>:1:") && Contains("warning: the precondition is unsatisfiable"));
}

TEST_CASE("With no program to print, standard error says why", "[synth][cli]") {
  const Finished refuted = fill_doubling("??{1, 3}");
  CHECK(refuted.status == 1);
  CHECK(refuted.out.empty());
  CHECK_THAT(refuted.err, StartsWith("No solution"));

  const Finished mistaken = fill_doubling("??{}");
  CHECK(mistaken.status == 3);
  CHECK(mistaken.out.empty());
  CHECK_THAT(mistaken.err, StartsWith("<stdin>:2:13: error: "));

  // Each bound is refuted by a larger x, so the search has no end.
  const Finished late = run("while_synth", {"-t", "0.2", "-"}, "precondition: emp; assert(x < ??)");
  CHECK(late.status == 2);
  CHECK(late.out.empty());
  CHECK_THAT(late.err, Contains("[TIMEOUT]"));
}

TEST_CASE("No solution names the forms that the sketch's own holes range over", "[synth][cli]") {
  const std::string allocates = "fields: next; precondition: emp; postcondition: x->nil; t := x; ??";
  CHECK_THAT(run("while_synth", {"-"}, allocates).err,
             StartsWith("No solution") && Contains("command: skip, x := v, x := y.f, x.f := v or free(x)") &&
                 Contains("of the commands: x, t.") && Contains("new()") && !Contains("condition:"));
  const auto [commands, kinds] = GENERATE(table<std::string, std::vector<std::string>>({
      {"skip", {}},
      {"?? := x", {"target"}},
      {"??.next := x", {"value"}},
      {"??{x, ??} := x.??", {"field", "list", "target"}},
      {"if ?? then ?? else x := ?? fi", {"command", "condition", "value"}},
  }));
  const auto report = nlohmann::json::parse(
      run("while_synth", {"--json", "-"}, "fields: next; precondition: emp; free(x); " + commands).out);
  CHECK(report["results"][0]["verdict"] == "unsolvable");
  std::vector<std::string> named;
  for (const auto& form : report["results"][0]["forms"].items()) named.push_back(form.key());
  CHECK(named == kinds);
}

TEST_CASE("The JSON report has the program and each hole", "[synth][cli]") {
  const auto report = nlohmann::json::parse(fill_doubling("??", {"--json"}).out);
  CHECK(report.at("tool") == "while_synth");
  const auto& result = report.at("results").at(0);
  CHECK(result.at("verdict") == "solved");
  CHECK(result.at("program") == std::string(kDoubling) + "2");
  CHECK(result.at("holes").at(0).at("text") == "2");
  CHECK(result.at("holes").at(0).at("location").at("column") == 10);

  const auto refuted = nlohmann::json::parse(fill_doubling("??{1, 3}", {"--json"}).out);
  CHECK(refuted.at("exit") == 1);
  CHECK(refuted.at("results").at(0).at("verdict") == "unsolvable");
}

TEST_CASE("Each benchmark sketch gets its answer, and while_prove proves the result", "[synth][benchmarks]") {
  const std::filesystem::path folder = WP_SOURCE_DIR "/benchmarks/sketch";
  std::istringstream table(contents(folder / "expected.tsv"));
  std::string file;
  std::string expected;
  std::string rest;
  std::getline(table, rest);
  std::ptrdiff_t listed = 0;
  for (; table >> file >> expected && std::getline(table, rest); ++listed) {
    CAPTURE(file);
    const Finished done = run("while_synth", {"-T", "-t", "300", folder / file});
    if (expected == "solvable") {
      CHECK(done.status == 0);
      CHECK(run("while_prove", {"-T", "-t", "300", "-"}, done.out).status == 0);
    } else {
      CHECK_THAT(done.err, StartsWith("No solution"));
    }
  }
  CHECK(listed == std::ranges::count_if(std::filesystem::directory_iterator(folder),
                                        [](const auto& entry) { return entry.path().extension() == ".wl"; }));
}

}  // namespace
}  // namespace wp::test
