// Many files and folders in one call.
#include <sys/stat.h>

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "cli/examples.hpp"

namespace wp::test {
namespace {

using Catch::Contains;
using Catch::EndsWith;
using Catch::StartsWith;

struct Class {
  Class() {
    for (const char* folder : {"class/late", "class/.git", "nobody"})
      std::filesystem::create_directories(scratch.path(folder));
    std::filesystem::create_directory_symlink("..", scratch.path("class/late/up"));
    scratch.file("class/ann.wl", kWalk);
    scratch.file("class/bob.wl", kFault);
    scratch.file("class/cy.WL", kRing);
    scratch.file("class/di.wl", "fields: next;\nprecondition: emp;\nx := x.nxt");
    scratch.file("class/late/ed\nwin.wl", kTwoSpecifications);
    scratch.file("class/late/flo.wl", "fields: next; precondition: nil->x; free(x)");
    for (const char* ignored : {"class/notes.txt", "class/._ann.wl", "class/.git/old.wl"})
      scratch.file(ignored, "?");
  }

  Finished mark(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"env", "-C", scratch.folder(), executable("while_prove")});
    return Process(arguments, kWalk).wait();
  }

  Scratch scratch;
};

TEST_CASE_METHOD(Class, "A folder gets one line for each program, and a summary", "[cli]") {
  const Finished done = mark({"-T", "class"});
  CHECK(done.status == 3);
  CHECK(done.err.empty());
  CHECK(std::ranges::count(done.out, '\n') == 7);
  CHECK(line_of(done.out, 1) == "class/ann.wl: Proved");
  CHECK_THAT(line_of(done.out, 2), StartsWith("class/bob.wl: Unsafe: nil dereference"));
  CHECK_THAT(line_of(done.out, 3), StartsWith("class/cy.WL: Diverges: "));
  CHECK_THAT(line_of(done.out, 4), StartsWith("class/di.wl: Error: line 3: unknown field 'nxt'"));
  CHECK_THAT(line_of(done.out, 5), StartsWith("class/late/ed win.wl: Unsafe: \"isn't safe") &&
                                       Contains("(1 of 2 specifications proved)"));
  CHECK_THAT(line_of(done.out, 6),
             StartsWith("class/late/flo.wl: Proved; warning: line 1: the precondition is"));
  CHECK(line_of(done.out, 7) == "6 files: 2 proved, 1 diverges, 2 unsafe, 1 error");
}

TEST_CASE_METHOD(Class, "Of many files, the highest status counts, and none stops the others", "[cli]") {
  REQUIRE(::mkfifo(scratch.path("silent").c_str(), S_IRWXU) == 0);
  const auto [arguments, status, summary] = GENERATE(table<std::vector<std::string>, int, std::string>({
      {{"class/cy.WL", "-", "./class/cy.WL"}, 0, "2 files: 2 proved\n"},
      {{"-P", "class/cy.WL", "class/ann.wl", "-T"}, 1, "2 files: 1 proved, 1 diverges\n"},
      {{"--id", "class/bob.wl", "class/ann.wl"}, 1, "2 files: 1 proved, 1 unsafe\n"},
      {{"-t", "1", "silent", "class/bob.wl"}, 2, "2 files: 0 proved, 1 unsafe, 1 timeout\n"},
      {{"absent.wl", "nobody", "class/ann.wl"}, 3, "3 files: 1 proved, 2 error\n"},
      {{"nobody"}, 3, "nobody: Error: the folder holds no .wl file\n1 file: 0 proved, 1 error\n"},
      {{"--spec", "walks a list", "class"}, 3, "6 files: 1 proved, 5 error\n"},
  }));
  CAPTURE(arguments);
  const Finished done = mark(arguments);
  CHECK(done.status == status);
  CHECK_THAT(done.out, EndsWith(summary));
}

TEST_CASE_METHOD(Class, "The record of a file holds what the file alone would get", "[cli]") {
  const auto report = nlohmann::json::parse(mark({"--json", "-T", "--explain", "class"}).out);
  CHECK(report["exit"] == 3);
  std::vector<std::string> verdicts;
  for (const auto& record : report["results"]) {
    verdicts.push_back(record["verdict"]);
    const auto alone = nlohmann::json::parse(mark({"--json", "-T", "--explain", record["file"]}).out);
    CHECK(record["specifications"] == alone["results"]);
    CHECK(record["error"] == alone["error"]);
    CHECK(record["exit"] == alone["exit"]);
  }
  CHECK(verdicts == std::vector<std::string>{"proved", "unsafe", "diverges", "error", "unsafe", "proved"});
}

TEST_CASE_METHOD(Class, "What describes one program is refused with many", "[cli]") {
  const auto [arguments, cause] = GENERATE(table<std::vector<std::string>, std::string>({
      {{"class", "--html", "page.html"}, "--html takes one program"},
      {{"class", "--ast"}, "--ast takes one program"},
      {{"class", "-p"}, "--proof takes one program, unless --json is given"},
      {{"class", "-D", "-"}, "must name a regular file"},
      {{"class", "-D", "absent.defs"}, "absent.defs: error: cannot read"},
  }));
  const Finished done = mark(arguments);
  CHECK(done.status == 3);
  CHECK(done.out.empty());
  CHECK_THAT(done.err, Contains(cause));
}

}  // namespace
}  // namespace wp::test
