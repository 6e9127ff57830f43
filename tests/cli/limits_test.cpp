// Limits, signals and terminals. How promptly a limit holds is a matter for the benchmarks.
#include <sys/stat.h>

#include <catch2/catch.hpp>
#include <csignal>
#include <nlohmann/json.hpp>

#include "cli/examples.hpp"

namespace wp::test {
namespace {

using Catch::Contains;
using Catch::EndsWith;
using Catch::StartsWith;

// A program that never arrives, so that no part of the prover gets to look at the clock.
std::string silent_pipe(const Scratch& scratch) {
  REQUIRE(::mkfifo(scratch.path("pipe").c_str(), S_IRWXU) == 0);
  return scratch.path("pipe");
}

std::ptrdiff_t entries_of(const Scratch& scratch) {
  return std::distance(std::filesystem::directory_iterator(scratch.folder()), {});
}

TEST_CASE("The time limit ends the search", "[cli]") {
  const Finished done = prove(kWalk, {"-t", "0.000001"});
  CHECK(done.status == 2);
  CHECK_THAT(line_of(done.out, 1), StartsWith("NOT proved: ") && EndsWith(" [TIMEOUT]"));
}

TEST_CASE("The time limit ends a run that waits for its input", "[cli]") {
  const Scratch scratch;
  const std::string pipe = silent_pipe(scratch);
  const Finished text = run("while_prove", {"-t", "0.01", pipe});
  CHECK(text.status == 2);
  CHECK(text.out == "NOT proved: " + pipe + " [TIMEOUT]\n");
  const Finished json = run("while_prove", {"-t", "0.01", "--json", pipe});
  CHECK(nlohmann::json::parse(json.out)["error"]["kind"] == "timeout");
  CHECK(run("while_check", {"-t", "0.01", pipe, pipe}).status == 2);
}

TEST_CASE("A question that is too hard for Z3 ends without a verdict", "[cli]") {
  const Finished done = prove("precondition: emp; assert(x*x*x + y*y*y + z*z*z != 33)", {"-t", "0.3"});
  CHECK_THAT(done.out, StartsWith("NOT proved: ") && (Contains("[TIMEOUT]") || Contains("\nUnknown:")));
}

TEST_CASE("The memory limit ends a large run", "[cli]") {
  std::string program = "fields: next; precondition: x->x;";
  for (int i = 0; i < 300'000; ++i) program += "x := x.next;";
  const Finished done = prove(program, {"-t", "0", "--memory", "1"});
  CHECK(done.status == 2);
  CHECK_THAT(line_of(done.out, 1), StartsWith("NOT proved: ") && EndsWith(" [MEMORY]"));
}

TEST_CASE("Ctrl-C ends the run, and leaves an earlier file as it was", "[cli]") {
  const Scratch scratch;
  const std::string pipe = silent_pipe(scratch);
  const std::string page = scratch.file("page.html", "earlier");
  const Process prover({"env", "--default-signal=INT", executable("while_prove"), "--html", page, pipe});
  const std::ofstream writer(pipe);  // Opens once the prover is reading.
  ::kill(prover.id(), SIGINT);
  CHECK(prover.wait().status == 128 + SIGINT);
  CHECK(contents(page) == "earlier");
  CHECK(entries_of(scratch) == 2);
}

TEST_CASE("A signal in the middle of a file leaves no part of it", "[cli]") {
  const Scratch scratch;
  const std::string page = scratch.file("page.html", "earlier");
  const Process prover({"prlimit", "--fsize=100", "--core=0", executable("while_prove"), "--html", page, "-"},
                       kWalk);
  CHECK(prover.wait().status != 0);
  CHECK(contents(page) == "earlier");
  CHECK(entries_of(scratch) == 1);
}

TEST_CASE("A full disk is an error, not a verdict", "[cli]") {
  const Finished done = prove(kWalk, {"-l", "/dev/full"});
  CHECK(done.status == 3);
  CHECK_THAT(done.err, Contains("No space left"));
}

TEST_CASE("Only a terminal gets the progress line, and it is wiped at the end", "[cli]") {
  const Scratch scratch;
  const std::string pipe = silent_pipe(scratch);
  const Process piped({executable("while_prove"), "-t", "1.3", pipe});

  const Scratch other;
  const std::string slow = silent_pipe(other);
  const int terminal = ::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
  REQUIRE((terminal >= 0 && ::grantpt(terminal) == 0 && ::unlockpt(terminal) == 0));
  const Process watched({executable("while_prove"), slow}, "", ::ptsname(terminal));
  std::string shown;
  for (char byte = 0; ::read(terminal, &byte, 1) == 1;) {
    shown += byte;
    if (byte == 'K' && shown.find('K') + 1 == shown.size()) std::ofstream(slow) << kWalk;
  }
  ::close(terminal);
  CHECK(watched.wait().status == 0);
  CHECK_THAT(shown, StartsWith("\rwhile_prove: ") && Contains("reading") && EndsWith("\r\033[K"));
  CHECK_THAT(shown, !Contains("\n"));
  CHECK(piped.wait().err.empty());
}

}  // namespace
}  // namespace wp::test
