#include "cli/while_explore/test_folder.hpp"

#include <algorithm>
#include <filesystem>

#include "certificate/writer.hpp"
#include "support/files.hpp"

namespace wp::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kTestPrefix = "test";
constexpr std::string_view kTestSuffix = ".json";
constexpr std::size_t kTestDigits = 6;

std::string test_name(std::uint64_t number) {
  const std::string digits = std::to_string(number);
  return std::string(kTestPrefix)
      .append(kTestDigits - std::min(kTestDigits, digits.size()), '0')
      .append(digits)
      .append(kTestSuffix);
}

bool is_test_name(std::string_view name) {
  if (!name.starts_with(kTestPrefix) || !name.ends_with(kTestSuffix)) return false;
  name.remove_prefix(kTestPrefix.size());
  name.remove_suffix(kTestSuffix.size());
  return name.size() >= kTestDigits && name.find_first_not_of("0123456789") == std::string_view::npos;
}

void require(const std::error_code& error, const std::string& path, const std::string& action) {
  if (error) throw InputError(path, "cannot " + action + ": " + error.message());
}

std::string new_folder() {
  for (std::uint64_t number = 1;; ++number) {
    std::string path = "while-tests-" + std::to_string(number);
    std::error_code error;
    if (fs::create_directory(path, error)) return path;
    if (error != std::errc::file_exists) require(error, path, "make the folder");
  }
}

}  // namespace

TestFolder::TestFolder(Session& session, const std::optional<std::string>& path)
    : session_(session), path_(path ? *path : new_folder()) {
  std::error_code error;
  fs::create_directories(path_, error);
  require(error, path_, "make the folder");
  require_writable(fs::path(path_) / test_name(1));
  const std::vector<std::string> stale = tests_in(path_);
  for (const std::string& test : stale) protect_inputs(session.options(), test);
  for (const std::string& test : stale) {
    fs::remove(test, error);
    require(error, test, "remove the test of an earlier run");
  }
}

std::string TestFolder::add(const Task& task, const interpret::Replayed& run) {
  std::string file = fs::path(path_) / test_name(size_ + 1);
  session_.write(file, certificate::document(std::vector{certificate::entry(task, run.witness())}));
  ++size_;
  return file;
}

std::vector<std::string> tests_in(const std::string& folder) {
  std::vector<std::string> tests;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (is_test_name(entry.path().filename().string())) tests.push_back(entry.path());
  }
  require(error, folder, "read the folder");
  std::ranges::sort(tests);
  return tests;
}

void protect_inputs(const CommonOptions& options, const std::string& output) {
  for (const std::string& input : {options.program, options.definitions.value_or("-")}) {
    std::error_code missing;
    if (input != "-" && output != "-" && fs::equivalent(input, output, missing)) {
      throw InputError(output, "an output would overwrite this file, which is an input");
    }
  }
}

}  // namespace wp::cli
