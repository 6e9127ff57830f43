// Where outputs go, and where they must not.
#include <sys/stat.h>

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "cli/examples.hpp"

namespace wp::test {
namespace {

using Catch::Contains;
using Catch::EndsWith;
using Catch::StartsWith;

// A command line as typed in the folder, with our executables on the PATH.
Finished typed(const Scratch& scratch, const std::string& line) {
  return Process({"bash", "-o", "pipefail", "-c", R"(PATH=$1:$PATH; cd "$2" || exit; )" + line, "bash",
                  WP_BIN_DIR, scratch.folder()})
      .wait();
}

TEST_CASE("No option takes the next option for its value", "[cli]") {
  const std::string tool =
      GENERATE("while_prove", "while_check", "while_explore", "while_synth", "while_abduce");
  std::istringstream help(run(tool, {}).out);
  int with_values = 0;
  for (std::string line; std::getline(help, line);) {
    const std::size_t end = line.find(' ', 2);
    if (!line.starts_with("  -") || end >= line.size() - 1 || line[end + 1] == ' ' || line[end + 1] == '[')
      continue;
    std::istringstream names(line.substr(2, end - 2));
    for (std::string name; std::getline(names, name, ','); ++with_values) {
      CAPTURE(tool, name);
      const Finished done = run(tool, {"-", name, "--json"}, kRing);
      CHECK(done.status == 3);
      CHECK_THAT(done.err, Contains(name + " needs a value, but '--json' looks like an option"));
    }
  }
  CHECK(with_values >= 8);
}

TEST_CASE("A value that looks like an option must be joined to its name", "[cli]") {
  const Scratch scratch;
  scratch.file("ring.wl", kRing);
  for (const std::string options : {"--html -T", "-m -T", "-pl -T", "--html= -T", "--html -- -T", "--html"}) {
    CAPTURE(options);
    const Finished done = typed(scratch, "while_prove ring.wl " + options);
    CHECK(done.status == 3);
    CHECK_THAT(done.err, Contains("needs a value"));
  }
  CHECK_FALSE(std::filesystem::exists(scratch.path("-T")));
  for (const std::string options : {"--id -T", "--id= -T", "--id run1 -T", "-L -1 -T"}) {
    CAPTURE(options);
    CHECK_THAT(typed(scratch, "while_prove ring.wl " + options).out, Contains("Diverges"));
  }
  CHECK(typed(scratch, "while_prove ring.wl --html=-T -l-p").status == 0);
  CHECK_THAT(contents(scratch.path("-T")), Contains("</html>"));
  CHECK_THAT(contents(scratch.path("-p")), Contains("\\end{document}"));
  scratch.file("-ring.wl", kRing);
  CHECK(typed(scratch, "while_prove -T -- -ring.wl").status == 1);
}

TEST_CASE("No output replaces a program or a definitions file", "[cli]") {
  const std::string command = GENERATE("while_prove --html", "while_prove -l", "while_prove --sarif",
                                       "while_prove --certificate", "while_explore --smt2");
  const auto [name, text, rest] = GENERATE(table<std::string, std::string, std::string>({
      {"a.wl", kWalk, "*.wl"},
      {"a.WL", "a program with a mistake", "a.WL b.wl"},
      {"a.defs", "ls { unfinished", "a.defs b.wl"},
      {"a.txt", kWalk, "a.txt b.wl"},
      {"shapes", "cell { x->y => cell(x) }", "shapes b.wl"},
      {"a.wl", "a program with a mistake", "link b.wl"},
      {"typed", "a program with a mistake", "typed - < typed"},
      {"typed", "ls { unfinished", "./typed -D - b.wl < typed"},
  }));
  CAPTURE(command, rest);
  const Scratch scratch;
  scratch.file("b.wl", kWalk);
  std::filesystem::create_symlink(scratch.file(name, text), scratch.path("link"));
  const Finished done = typed(scratch, command + " " + rest);
  CHECK(done.status == 3);
  CHECK_THAT(done.err, Contains("an output would overwrite this file"));
  CHECK(contents(scratch.path(name)) == text);
}

TEST_CASE("An output replaces an empty file, and an earlier output", "[cli]") {
  const Scratch scratch;
  const std::string path = scratch.file("out", "");
  for (const char* option : {"--html", "-l", "--sarif", "--certificate", "--html"}) {
    const std::string before = contents(path);
    CHECK(prove(kWalk, {option, path}).status == 0);
    CHECK(contents(path) != before);
  }
}

TEST_CASE("A document has standard output to itself", "[cli]") {
  const Scratch scratch;
  scratch.file("walk.wl", kWalk);
  scratch.file("two.wl", kTwoSpecifications);
  const Finished piped =
      typed(scratch, "while_prove --certificate - walk.wl | while_check --expect proved walk.wl -");
  CHECK(piped.status == 0);
  CHECK_THAT(piped.out, StartsWith("Valid: "));
  CHECK(piped.err == prove(kWalk).out);

  const Finished findings = typed(scratch, "while_prove two.wl --sarif /dev/stdout | cat");
  CHECK(nlohmann::json::accept(findings.out));
  CHECK_THAT(findings.err, StartsWith("Proved: ") && Contains("\nNOT proved: "));
  CHECK(prove(kWalk, {"--html", "-", "-t", "0.000001"}).out.find("NOT proved: ") != 0);

  const Finished query = typed(scratch, "while_explore walk.wl --merge --smt2 -");
  CHECK_THAT(query.out, Contains("(check-sat)") && !Contains("Passed"));
  CHECK_THAT(query.err, StartsWith("Passed"));

  for (const std::string line : {"while_prove --html - -l -", "while_prove --certificate - --json",
                                 "while_prove --dot --sarif /dev/stdout", "while_prove --ast --html -",
                                 "while_explore --smt2 - --json"}) {
    CAPTURE(line);
    const Finished done = typed(scratch, line + " walk.wl");
    CHECK(done.status == 3);
    CHECK_THAT(done.err, Contains("cannot both go to standard output"));
  }
  CHECK(typed(scratch, "while_prove walk.wl --json --html /dev/null -l /dev/null > /dev/null").status == 0);
}

TEST_CASE("An output may go to an open descriptor, or be written from a deleted folder", "[cli]") {
  const Scratch scratch;
  scratch.file("walk.wl", kWalk);
  const std::string end = "\\end{document}\n";
  CHECK_THAT(typed(scratch, "while_prove walk.wl -l /dev/fd/3 3>&1 >/dev/null | cat").out, EndsWith(end));
  CHECK_THAT(typed(scratch, "exec 3>gone 4<gone; rm gone; while_prove walk.wl -l /dev/fd/3 && cat <&4").out,
             EndsWith(end));
  scratch.file("log", "earlier\n");
  CHECK(typed(scratch, "while_prove walk.wl -l /dev/fd/3 3>>log").status == 0);
  CHECK_THAT(contents(scratch.path("log")), StartsWith("earlier\n") && EndsWith(end));
  for (const std::string closed : {"3>&-", "3<log"}) {
    const Finished done = typed(scratch, "while_prove walk.wl -l /dev/fd/3 " + closed);
    CHECK(done.status == 3);
    CHECK_THAT(done.err, StartsWith("/dev/fd/3: error: cannot write"));
  }

  const std::string nowhere = R"(mkdir gone && cd gone && rmdir "$2/gone" && while_prove "$2/walk.wl" -l )";
  CHECK(typed(scratch, nowhere + R"("$2/out.tex")").status == 0);
  CHECK_THAT(contents(scratch.path("out.tex")), EndsWith(end));
  const Finished lost = typed(scratch, nowhere + "out.tex");
  CHECK(lost.status == 3);
  CHECK_THAT(lost.err, Contains("out.tex: error: cannot write"));
}

TEST_CASE("A draft that a killed run left behind is in nobody's way", "[cli]") {
  const Scratch scratch;
  scratch.file("walk.wl", kWalk);
  CHECK(typed(scratch, "touch .while_prove.$$.tmp && exec while_prove walk.wl -l out.tex").status == 0);
}

TEST_CASE("The time limit ends a write that nothing reads", "[cli]") {
  const Scratch scratch;
  scratch.file("walk.wl", kWalk);
  REQUIRE(::mkfifo(scratch.path("pipe").c_str(), S_IRWXU) == 0);
  const std::string full = "exec 3<>pipe; dd if=/dev/zero of=pipe oflag=nonblock bs=4096 2>/dev/null; ";
  for (const std::string& line : {std::string("while_prove --html pipe"),
                                  std::string("while_explore --smt2 pipe"), full + "while_prove --html pipe",
                                  full + "while_prove >pipe", full + "while_prove --html - >pipe 2>pipe"}) {
    CAPTURE(line);
    CHECK(typed(scratch, line + " -t 0.2 walk.wl").status == 2);
  }
  const Finished late = typed(scratch, "(sleep 0.4; cat pipe) & while_prove walk.wl --html pipe >&2 && wait");
  CHECK(late.status == 0);
  CHECK_THAT(late.out, Contains("</html>"));
}

}  // namespace
}  // namespace wp::test
