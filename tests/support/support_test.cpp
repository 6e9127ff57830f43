#include <sys/stat.h>

#include <catch2/catch.hpp>
#include <thread>

#include "common/process.hpp"
#include "support/budget.hpp"
#include "support/files.hpp"
#include "support/memory.hpp"
#include "support/source.hpp"

namespace wp {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;

std::ptrdiff_t files_in(const fs::path& folder) { return std::distance(fs::directory_iterator(folder), {}); }

void spend_for_ever(Budget& budget) {
  while (true) budget.spend();
}

TEST_CASE("A budget counts steps, and names the resource that ran out", "[support]") {
  Budget vast(1e300, UINT64_MAX);
  vast.spend(1'000'000);
  vast.spend();
  CHECK(vast.steps() == 1'000'001);
  CHECK_FALSE(Budget(0, 0).deadline());

  Budget brief(0.001, 0);
  CHECK_THROWS_WITH(spend_for_ever(brief), "TIMEOUT");
  REQUIRE(resident_bytes() > 1U << 20U);
  Budget small(0, 1);
  CHECK_THROWS_WITH(spend_for_ever(small), "MEMORY");
}

TEST_CASE("Only a few steps follow the deadline, however slow they are", "[support]") {
  Budget budget(0.02, 0);
  int late = 0;
  const auto take_slow_steps = [&] {
    for (;; budget.spend()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      late += static_cast<int>(Budget::Clock::now() > budget.deadline());
    }
  };
  CHECK_THROWS_AS(take_slow_steps(), Exhausted);
  CHECK(late <= 8);
}

TEST_CASE("An excerpt shows control characters as question marks", "[support]") {
  Sources sources;
  const FileId file = sources.add("test.wl", "x :=\t\x1b[2J\x7f y\n");
  CHECK(excerpt({file, 5, 6}, "", sources) == "  1 | x :=\t<U+001B>[2J<U+007F> y\n    |     \t^~~~~~~~\n");
}

TEST_CASE("A file is read whole, or refused with the cause", "[support]") {
  const test::Scratch scratch;
  const std::string mebibyte(std::size_t{1} << 20U, '\0');
  CHECK(read_file(scratch.file("full", mebibyte), 1) == mebibyte);
  CHECK_THROWS_WITH(read_file(scratch.file("over", mebibyte + "x"), 1), Contains("limit of 1 MiB"));
  CHECK_THROWS_WITH(read_file("/dev/zero", 1), Contains("limit of 1 MiB"));
  CHECK_THROWS_WITH(read_file(scratch.path("absent")),
                    Contains("absent: error: cannot read the file: No such"));
  CHECK_THROWS_WITH(read_file(scratch.folder()), Contains("Is a directory"));
}

TEST_CASE("A file is replaced as a whole, and keeps its mode", "[support]") {
  const test::Scratch scratch;
  const std::string path = scratch.file("out", "a longer old text");
  fs::permissions(path, fs::perms::owner_all);
  std::ifstream earlier_reader(path);
  write_file(path, "new");
  CHECK(test::contents(path) == "new");
  CHECK(fs::status(path).permissions() == fs::perms::owner_all);
  CHECK(earlier_reader.get() == 'a');
  CHECK(files_in(scratch.folder()) == 1);
}

TEST_CASE("Links and pipes are written through, not replaced", "[support]") {
  const test::Scratch scratch;
  fs::create_symlink("target", scratch.path("link"));
  for (const char* text : {"the target is new", "the target exists"}) {
    write_file(scratch.path("link"), text);
    CHECK(fs::is_symlink(scratch.path("link")));
    CHECK(test::contents(scratch.path("target")) == text);
  }

  const std::string pipe = scratch.path("pipe");
  REQUIRE(::mkfifo(pipe.c_str(), S_IRWXU) == 0);
  std::fstream reader(pipe);
  write_file(pipe, "word\n");
  std::string word;
  reader >> word;
  CHECK(word == "word");
  CHECK(fs::is_fifo(pipe));
}

TEST_CASE("A file that cannot be written is refused with the cause", "[support]") {
  const test::Scratch scratch;
  fs::create_symlink("loop", scratch.path("loop"));
  CHECK_THROWS_WITH(write_file(scratch.path("absent/out"), ""), Contains("cannot write the file: No such"));
  CHECK_THROWS_WITH(write_file("", ""), Contains("cannot write the file: No such"));
  CHECK_THROWS_WITH(write_file(scratch.folder(), ""), Contains("Is a directory"));
  CHECK_THROWS_WITH(write_file(scratch.path("loop"), ""), Contains("symbolic links"));
  CHECK(files_in(scratch.folder()) == 1);
}

}  // namespace
}  // namespace wp
