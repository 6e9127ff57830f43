#include <catch2/catch.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "cli/examples.hpp"
#include "common/table.hpp"

namespace wp::test {
namespace {

using Catch::Contains;
using Catch::StartsWith;

// Checks the certificate of one program against another. Both run with -T.
Finished check_against(const std::string& proved, const std::string& checked,
                       std::vector<std::string> arguments = {}) {
  const Scratch scratch;
  prove(proved, {"-T", "--certificate", scratch.path("certificate")});
  arguments.insert(arguments.end(), {"-T", "-P", "-", scratch.path("certificate")});
  return run("while_check", arguments, checked);
}

TEST_CASE("while_check says what a certificate shows", "[cli]") {
  const auto [program, line, shows] = GENERATE(table<const char*, std::string, std::string>({
      {kWalk, "Valid: the program is safe and terminates, by a proof of 7 nodes.\n", "proved"},
      {kFault, "Valid: the program is unsafe: nil dereference at <stdin>:3:", "unsafe"},
      {kRing, "Valid: the program diverges", "diverges"},
      {kTwoSpecifications, "Valid: \"walks a list\": the program is safe and terminates", "proved"},
  }));
  const Finished done = check_against(program, program);
  CHECK(done.status == 0);
  CHECK_THAT(done.out, StartsWith(line));
  CHECK(nlohmann::json::parse(check_against(program, program, {"--json"}).out)["results"][0]["shows"] ==
        shows);
}

TEST_CASE("With --expect, valid evidence of anything else fails", "[cli]") {
  const auto [program, shows] =
      GENERATE(table<const char*, std::string>({{kWalk, "proved"}, {kFault, "unsafe"}, {kRing, "diverges"}}));
  const std::string expected = GENERATE("proved", "unsafe", "diverges");
  const Finished done = check_against(program, program, {"--expect", expected});
  CHECK(done.status == (shows == expected ? 0 : 1));
  CHECK_THAT(done.out, StartsWith(shows == expected ? "Valid: " : "NOT " + expected + ": the program "));
}

TEST_CASE("--expect holds for every specification, and passes nothing invalid", "[cli]") {
  const Finished mixed =
      check_against(kTwoSpecifications, kTwoSpecifications, {"--expect", "proved", "--json"});
  CHECK(mixed.status == 1);
  CHECK(nlohmann::json::parse(mixed.out)["results"][1]["expected"] == "proved");
  CHECK(check_against(kWalk, kFault, {"--expect", "unsafe"}).status == 1);
  CHECK_THAT(check_against(kWalk, kWalk, {"--expect", "safe"}).err,
             Contains("expected proved, unsafe or diverges"));
}

TEST_CASE("while_check takes the claim from the user, not from the certificate", "[cli]") {
  const Scratch scratch;
  const Finished other_program = check_against(kWalk, kFault);
  CHECK(other_program.status == 1);
  CHECK_THAT(other_program.out, StartsWith("Invalid: node "));
  CHECK_THAT(check_against(kWalk, kRing).out, Contains("uses no predicate \"ls\""));
  CHECK_THAT(check_against(kWalk, kTwoSpecifications).out, Contains("no entry for this specification"));
  const std::string rings = scratch.file("rings.defs", "ls { x=y => ls(x,y) | x->x => ls(x,y) }");
  CHECK(check_against(kWalk, kWalk, {"-D", rings}).status == 1);

  prove(kRing, {"--certificate", scratch.path("safety")});
  CHECK(run("while_check", {"-", scratch.path("safety")}, kRing).status == 0);
  CHECK_THAT(run("while_check", {"-T", "-", scratch.path("safety")}, kRing).out,
             Contains("no measure descends"));
}

TEST_CASE("A file that is no whole certificate is a mistake in the input", "[cli]") {
  const Scratch scratch;
  const std::string program = scratch.file("walk.wl", kWalk);
  prove(kWalk, {"--certificate", scratch.path("whole")});
  const std::string whole = contents(scratch.path("whole"));
  for (const auto& [text, cause] : {std::pair{whole.substr(0, whole.size() / 2), "truncated"},
                                    {prove(kWalk, {"--json"}).out, "not a certificate"},
                                    {kWalk, "not a certificate"}}) {
    const Finished done = run("while_check", {program, "-"}, text);
    CHECK(done.status == 3);
    CHECK_THAT(done.err, StartsWith("<stdin>: error: ") && Contains(cause));
  }
  CHECK_THAT(run("while_check", {program}).err, Contains("no CERTIFICATE is given"));
  CHECK_THAT(run("while_check", {program, program, program}).err, Contains("one program at a time"));
}

TEST_CASE("while_check holds no code that searches", "[cli]") {
  std::set<std::string> layers;
  std::istringstream symbols(
      Process({"nm", "--demangle", "--defined-only", executable("while_check")}).wait().out);
  for (std::string address, kind, name;
       symbols >> address >> kind >> std::ws && std::getline(symbols, name);) {
    // Some linkers make every function local. Clones and destructors are inline, and any layer may hold them.
    const bool is_inline = name.find("[clone") != std::string::npos || name.find("::~") != std::string::npos;
    if ((kind == "T" || kind == "t") && name.starts_with("wp::") && !is_inline)
      layers.insert(name.substr(4, name.find("::", 4) - 4));
  }
  REQUIRE(layers.contains("kernel"));
  // It has `shape`, since a hint may name a derived predicate, and the checker must read that file too.
  for (const char* layer : {"entail", "search", "numeric", "symbolic", "merge", "testgen", "divergence",
                            "refute", "verify", "synth"}) {
    CAPTURE(layer);
    CHECK_FALSE(layers.contains(layer));
  }
}

// A file with procedures has several claims, and the first that fails gives it its label.
std::string first_but_proved(const std::string& text, const char* key) {
  const nlohmann::json report = nlohmann::json::parse(text);
  for (const nlohmann::json& result : report.at("results")) {
    if (result.at(key) != "proved") return result.at(key);
  }
  return "proved";
}

// Whether the program was decided. That it should be is for `make whl-tests` to say.
bool check_if_decided(const std::string& program, std::vector<std::string> arguments,
                      const std::string& shows) {
  const Scratch scratch;
  const std::string certificate = scratch.path("certificate");
  arguments.insert(arguments.end(), {"--json", "-P", program});
  const auto with = [&](std::vector<std::string> more) {
    more.insert(more.begin(), arguments.begin(), arguments.end());
    return more;
  };
  const Finished proved = run("while_prove", with({"-t", "2", "--certificate", certificate}));
  CAPTURE(arguments, proved.err);
  REQUIRE(proved.status <= 2);
  if (proved.status == 2 || first_but_proved(proved.out, "verdict") == "unknown") return false;
  const Finished checked = run("while_check", with({"-t", "0", certificate}));
  CAPTURE(checked.out, checked.err);
  CHECK(checked.status == 0);
  CHECK(first_but_proved(checked.out, "shows") == shows);
  return true;
}

TEST_CASE("while_check accepts the certificate of every decided benchmark", "[cli][benchmarks]") {
  std::map<std::string, int> checked;
  for (const auto& table : std::filesystem::recursive_directory_iterator(WP_SOURCE_DIR "/benchmarks/whl")) {
    if (table.path().filename() != "expected.tsv") continue;
    for (auto& row : rows_of(table)) {
      const std::string program = table.path().parent_path() / row["file"];
      const std::string& label = row["expected"];
      if (label == "error" || row["undecided"] != "-") continue;
      if (check_if_decided(program, {"-T"}, label == "terminates" ? "proved" : label)) ++checked[label];
      if (label == "diverges" && check_if_decided(program, {}, "proved")) ++checked["safe"];
    }
  }
  for (const char* label : {"terminates", "unsafe", "diverges", "safe"}) {
    CAPTURE(label);
    CHECK(checked[label] >= 10);
  }
}

}  // namespace
}  // namespace wp::test
