#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "cli/examples.hpp"

namespace wp::test {
namespace {

using Catch::Contains;
using Catch::Matches;
using Catch::StartsWith;
using Words = std::vector<std::string>;

TEST_CASE("Run bare, each tool prints its help", "[cli]") {
  const std::string tool = GENERATE("while_prove", "while_check");
  const Finished bare = run(tool, {});
  CHECK(bare.status == 0);
  CHECK_THAT(bare.out, Contains("Usage: " + tool) && Contains("Exit status"));
  CHECK(run(tool, {"--help"}).out == bare.out);
  CHECK(run(tool, {"-help"}).out == bare.out);
  CHECK_THAT(run(tool, {"--version"}).out, Matches(tool + R"( \d+\.\d+\.\d+\n)"));
}

TEST_CASE("Each verdict has its lines and its exit status, in text and in JSON", "[cli]") {
  struct Row {
    const char* program;
    int status;
    std::string first, second, verdict;
  };
  const Row row = GENERATE(values<Row>({{kWalk, 0, "Proved: ", "", "proved"},
                                        {kFault, 1, "NOT proved: ", "Unsafe: nil dereference", "unsafe"},
                                        {kRing, 1, "NOT proved: ", "Diverges:", "diverges"},
                                        {kBadHint, 1, "NOT proved: ", "Unknown:", "unknown"}}));
  CAPTURE(row.program);
  const Finished text = prove(row.program, {"-T"});
  CHECK(text.status == row.status);
  CHECK_THAT(line_of(text.out, 1), StartsWith(row.first) && Contains(" |- "));
  CHECK_THAT(line_of(text.out, 2), StartsWith(row.second));
  CHECK(text.err.empty());
  CHECK(prove(row.program, {"-T"}).out == text.out);

  const Finished json = prove(row.program, {"-T", "--json"});
  const auto report = nlohmann::json::parse(json.out);
  CHECK(json.status == row.status);
  CHECK(report["exit"] == row.status);
  CHECK(report["results"][0]["verdict"] == row.verdict);
}

TEST_CASE("Without -T, an endless run is no fault", "[cli]") { CHECK(prove(kRing).status == 0); }

TEST_CASE("-p prints the seven nodes of a list traversal, and nothing else", "[cli]") {
  const std::string tree = prove(kWalk, {"-T", "-p"}).out;
  const Words ends{"(While) [1, 2]", "(ls L.Unf.) [3, 4]",         "(Ex Falso)", "(Load/Simplify) [5]",
                   "(Frame) [6]",    "(Backl) [0] <pre={(1, 1)}>", "(Empty)"};
  CHECK(std::ranges::count(tree, '\n') == std::ssize(ends));
  CHECK_THAT(tree, StartsWith("0: ls^1(x, nil) |- 0: while x!=nil do 1: ... od"));
  for (int number = 0; const std::string& end : ends)
    CHECK_THAT(line_of(tree, ++number), Catch::EndsWith(end));
}

TEST_CASE("Each output flag adds its part, on its stream", "[cli]") {
  CHECK_THAT(prove(kWalk, {"-T", "-s"}).out, Contains("Proof has 7 nodes and 1 back-links."));
  CHECK_THAT(prove(kWalk, {"-T", "-p", "--dot"}).out, Contains("digraph"));
  CHECK(prove(kWalk, {"--dot"}).out == prove(kWalk, {"-p", "--dot"}).out);
  const Finished plain = prove(kWalk, {"-T"});
  CHECK_THAT(prove(kWalk, {"-T", "--explain"}).out, StartsWith(plain.out) && Contains("ls(x, nil)"));
  const Finished traced = prove(kWalk, {"-T", "-d"});
  CHECK(traced.out == plain.out);
  CHECK_FALSE(traced.err.empty());
}

TEST_CASE("An unsatisfiable precondition is proved, with a warning", "[cli]") {
  const Finished done = prove("fields: next; precondition: nil->x; free(y)");
  CHECK(done.status == 0);
  CHECK_THAT(done.err, StartsWith("<stdin>:1:") && Contains("warning"));
}

TEST_CASE("Command lines written for Cyclist keep working", "[cli]") {
  const Scratch scratch;
  const std::string path = scratch.file("a walk.wl", kWalk);
  const std::string expected = prove(kWalk).out;
  REQUIRE_THAT(expected, StartsWith("Proved: "));
  for (const Words& arguments : {Words{path},
                                 {"-P", path},
                                 {"-P", "absent.wl", "-P", path},
                                 {"-t", "0", "-P", path, "-t", "090"},
                                 {"-m", "1", "-M", "0", "-L", "-1", "--id", "--inf-desc", "OR", "-P", path},
                                 {"--id", "run1", "-P", path},
                                 {"--id", "run1", path},
                                 {"--id", path},
                                 {"--id", path, "-P", path},
                                 {path, "--id"},
                                 {"--ord", "1", "--no-fast-fail", "--no-minimality",
                                  "--idempotent-loop-check", "--unminimized-proofs", path},
                                 {"--rel-stats", "--print-paut", "--print-taut", "--dump-graphs",
                                  "--graph-dir", "graphs", "-R", "json", path}}) {
    CAPTURE(arguments);
    CHECK(run("while_prove", arguments).out == expected);
  }
}

TEST_CASE("-D takes the place of the library", "[cli]") {
  const Scratch scratch;
  const std::string cell = scratch.file("cell.defs", "ls { x->y => ls(x,y) }");
  CHECK(prove(kFault, {"-D", cell}).status == 0);
  const Finished other = prove(kFault, {"-D", scratch.file("other.defs", "other { emp => other(x) }")});
  CHECK(other.status == 3);
  CHECK_THAT(other.err, StartsWith("<stdin>:2:15: error: "));
}

TEST_CASE("A mistake gives exit status 3 and its cause, and no verdict", "[cli]") {
  const auto [arguments, input, cause] = GENERATE(table<Words, std::string, std::string>({
      {{"-"}, "fields: next;\nprecondition: emp;\nx := x.nxt", "<stdin>:3:8: error: unknown field"},
      {{"--ast", "-"}, "fields next", "<stdin>:1:"},
      {{"--list-specs", "-"}, "fields next", "<stdin>:1:"},
      {{"--spec", "absent", "-"}, kTwoSpecifications, "absent"},
      {{"absent.wl"}, "", "absent.wl: error: cannot read the file: No such file"},
      {{"-D", "absent.defs", "-"}, kWalk, "absent.defs: error: cannot read"},
      {{"/dev/zero"}, "", "larger than the limit of 16 MiB"},
      {{"-"}, "precondition: emp; n := " + std::string(5000, '(') + "1" + std::string(5000, ')'), "nest"},
      {{"-T"}, "", "no program is given"},
      {{"--dot", "a.wl", "b.wl"}, "", "--dot takes one program"},
      {{"-D", "-", "-"}, kWalk, "only one file can come from standard input"},
      {{"--frobnicate", "-"}, kWalk, "--frobnicate"},
      {{"-t", "-1", "-"}, kWalk, "-t: expected a number"},
      {{"-t", "nan", "-"}, kWalk, "-t: expected a number"},
      {{"--memory", "1.5", "-"}, kWalk, "--memory: expected a whole number"},
      {{"--ast", "--core", "-"}, kWalk, "cannot be used together"},
      {{"--html", "absent/page.html", "-"}, kWalk, "absent/page.html: error: cannot write"},
  }));
  CAPTURE(arguments);
  const Finished text = run("while_prove", arguments, input);
  CHECK(text.status == 3);
  CHECK(text.out.empty());
  CHECK_THAT(text.err, Contains(cause));

  Words with_json = arguments;
  with_json.emplace_back("--json");
  const auto report = nlohmann::json::parse(run("while_prove", with_json, input).out);
  CHECK(report["exit"] == 3);
  CHECK(report["error"]["message"].is_string());
}

TEST_CASE("Each named specification gets a verdict, and the highest status counts", "[cli]") {
  const Finished both = prove(kTwoSpecifications);
  CHECK(both.status == 1);
  CHECK_THAT(line_of(both.out, 1), StartsWith("Proved: \"walks a list\": "));
  CHECK_THAT(line_of(both.out, 2), StartsWith("NOT proved: \"isn't safe on $any; pointer\": "));
  const Finished one = prove(kTwoSpecifications, {"--spec", "walks a list"});
  CHECK(one.status == 0);
  CHECK(one.out == line_of(both.out, 1) + "\n");
}

TEST_CASE("--list-specs, --ast and --core prove nothing", "[cli]") {
  const Finished names = prove(kTwoSpecifications, {"--list-specs"});
  CHECK(names.status == 0);
  CHECK(names.out == "walks a list\nisn't safe on $any; pointer\n");
  CHECK(prove(kFault, {"--list-specs"}).out.empty());
  const auto json_of = [](const Words& arguments) {
    const Finished done = prove(kTwoSpecifications, arguments);
    CHECK(done.status == 0);
    return nlohmann::json::parse(done.out);
  };
  CHECK(json_of({"--list-specs", "--json"})["results"][0]["spec"] == "walks a list");
  CHECK(json_of({"--ast"})["version"] == 1);
  CHECK(json_of({"--core"})["entries"][0]["task"]["property"] == "termination");
}

TEST_CASE("Files are written for any verdict, and never over an input or each other", "[cli]") {
  const Scratch scratch;
  const std::string program = scratch.file("program.wl", GENERATE(kWalk, kFault, kRing));
  const std::string before = contents(program);
  const Finished done =
      run("while_prove", {"-T", program, "-l", scratch.path("tex"), "--html", scratch.path("html"), "--sarif",
                          scratch.path("sarif"), "--certificate", scratch.path("certificate")});
  CHECK(done.out == run("while_prove", {"-T", program}).out);
  CHECK_THAT(contents(scratch.path("tex")), Contains("\\end{document}"));
  CHECK_THAT(contents(scratch.path("html")), Contains("</html>"));
  CHECK(nlohmann::json::parse(contents(scratch.path("sarif")))["version"] == "2.1.0");
  CHECK(nlohmann::json::parse(contents(scratch.path("certificate")))["version"] == 2);

  CHECK(run("while_prove", {program, "-l", scratch.path("./program.wl")}).status == 3);
  CHECK(run("while_prove", {program, "-l", scratch.path("same"), "--html", scratch.path("same")}).status ==
        3);
  CHECK(contents(program) == before);
}

TEST_CASE("Bad input reaches the SARIF file, and no verdict means no certificate", "[cli]") {
  const Scratch scratch;
  CHECK(prove("fields next", {"--sarif", scratch.path("sarif")}).status == 3);
  CHECK_THAT(contents(scratch.path("sarif")), Contains("\"error\""));
  CHECK_THAT(prove(kBadHint, {"--certificate", scratch.path("certificate")}).err, Contains("not written"));
  CHECK_FALSE(std::filesystem::exists(scratch.path("certificate")));
}

// The text between the line ```<language> of the manual and the next fence.
std::string block_of_the_manual(const std::string& language) {
  const std::string manual = contents(WP_SOURCE_DIR "/docs/while_prove.md");
  const std::size_t fence = manual.find("```" + language + "\n");
  REQUIRE(fence != std::string::npos);
  const std::size_t start = manual.find('\n', fence) + 1;
  return manual.substr(start, manual.find("```", start) - start);
}

TEST_CASE("The manual's Makefile has one target per specification", "[cli][docs]") {
  const Scratch scratch;
  scratch.file("Makefile", block_of_the_manual("make"));
  scratch.file("list.wl", kTwoSpecifications);
  const auto make = [&](const std::string& target) {
    return Process({"env", "-u", "MAKEFLAGS", "make", "-sC", scratch.folder(),
                    "PROVE=" + executable("while_prove"), target})
        .wait();
  };
  const Finished good = make("prove-walks-a-list");
  CHECK(good.status == 0);
  CHECK_THAT(good.out, Contains("Proved: \"walks a list\"") && !Contains("NOT proved"));
  const Finished bad = make("prove-isn-t-safe-on--any--pointer");
  CHECK(bad.status != 0);
  CHECK_THAT(bad.out, Contains("NOT proved"));
  CHECK(make("properties.md").status == 0);
  CHECK(contents(scratch.path("properties.md")) == "- walks a list\n- isn't safe on $any; pointer\n");
}

TEST_CASE("The manual has every option of the help", "[cli][docs]") {
  const std::string manual = contents(WP_SOURCE_DIR "/docs/while_prove.md");
  std::istringstream help(run("while_prove", {}).out);
  int options = 0;
  for (std::string line; std::getline(help, line);) {
    if (!line.starts_with("  -")) continue;
    std::istringstream names(line.substr(2, line.find(' ', 2) - 2));
    for (std::string name; std::getline(names, name, ','); ++options) {
      CHECK_THAT(manual, Contains('`' + name + '`') || Contains('`' + name + ' '));
    }
  }
  CHECK(options > 20);
}

}  // namespace
}  // namespace wp::test
