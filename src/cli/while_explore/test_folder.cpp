#include "cli/while_explore/test_folder.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "certificate/writer.hpp"
#include "cli/while_explore/options.hpp"
#include "support/files.hpp"

namespace wp::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kTestPrefix = "test";
constexpr std::string_view kTestSuffix = ".json";
constexpr std::size_t kTestDigits = 6;
constexpr std::string_view kFormat = "while_prove-certificate";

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

std::string specification_of(const Task& task) {
  const std::optional<std::string> name = task.specification.key();
  return nlohmann::json(name ? nlohmann::json(*name) : nullptr)
      .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// Nothing unless it is a plain file with a certificate of one run.
std::optional<std::string> specification_in(const std::string& file) {
  using Pointer = nlohmann::json::json_pointer;
  std::error_code unreadable;
  if (!fs::is_regular_file(fs::symlink_status(file, unreadable))) return std::nullopt;
  const nlohmann::json test = nlohmann::json::parse(std::ifstream(file), nullptr, false);
  const bool is_test = test.contains("format") && test["format"] == std::string(kFormat) &&
                       test.contains(Pointer("/entries/0/witness")) &&
                       test.contains(Pointer("/entries/0/spec")) && test["entries"].size() == 1;
  if (!is_test || !test.at(Pointer("/entries/0/spec")).is_primitive()) return std::nullopt;
  return test.at(Pointer("/entries/0/spec")).dump();
}

std::map<std::uint64_t, std::string> earlier_tests_in(const std::string& folder) {
  std::map<std::uint64_t, std::string> tests;
  for (const std::string& file : tests_in(folder)) {
    const std::string name = fs::path(file).filename();
    std::uint64_t number = 0;
    std::from_chars(name.data() + kTestPrefix.size(), name.data() + name.size(), number);
    // A large number out of sequence, such as a date, is the user's name for a test that they keep.
    const bool is_in_sequence = number <= ExploreOptions().most_tests || tests.contains(number - 1);
    if (number == 0 || name != test_name(number) || !is_in_sequence) continue;
    if (std::optional<std::string> specification = specification_in(file))
      tests.emplace(number, std::move(*specification));
  }
  return tests;
}

std::string test_text(const Task& task, const interpret::Replayed& run) {
  return certificate::test_document(task, run.witness());
}

bool is_occupied(const std::string& file) {
  std::error_code unreadable;
  return fs::exists(fs::symlink_status(file, unreadable));
}

}  // namespace

TestFolder::TestFolder(Session& session, const std::optional<std::string>& path, std::span<const Task> tasks)
    : session_(session), path_(path ? *path : new_folder()) {
  std::error_code error;
  fs::create_directories(path_, error);
  require(error, path_, "make the folder");
  std::ranges::transform(tasks, std::back_inserter(specifications_), specification_of);
  earlier_ = earlier_tests_in(path_);
  require_writable(file_for(first_free_number()));
}

std::string TestFolder::file_for(std::uint64_t number) const { return fs::path(path_) / test_name(number); }

std::uint64_t TestFolder::first_free_number() const {
  std::uint64_t number = last_number_ + 1;
  while (is_occupied(file_for(number))) ++number;
  return number;
}

// A run over all the specifications also replaces the tests of those that the program no longer has.
bool TestFolder::is_replaced_by(const Task& task, const std::string& specification) const {
  return specification == specification_of(task) ||
         (!session_.options().selects_claims() && std::ranges::count(specifications_, specification) == 0);
}

std::string TestFolder::add(const Task& task, const interpret::Replayed& run) {
  std::vector<std::uint64_t> stale;
  if (std::exchange(last_task_, &task) != &task) {
    for (const auto& [number, specification] : earlier_) {
      if (is_replaced_by(task, specification)) stale.push_back(number);
    }
  }
  const auto reusable = std::ranges::upper_bound(stale, last_number_);
  last_number_ = std::min(first_free_number(), reusable == stale.end() ? UINT64_MAX : *reusable);
  session_.write(file_for(last_number_), test_text(task, run));
  ++size_;
  for (const std::uint64_t number : stale) {
    std::error_code error;
    if (number != last_number_) fs::remove(file_for(number), error);
    require(error, file_for(number), "remove the test of an earlier run");
    earlier_.erase(number);
  }
  return file_for(last_number_);
}

std::string TestFolder::add_beside_the_others(const Task& task, const interpret::Replayed& run) {
  const std::string text = test_text(task, run);
  for (const auto& [number, specification] : earlier_) {
    std::error_code unreadable;
    const std::string file = file_for(number);
    if (fs::file_size(file, unreadable) == text.size() && read_file(file) == text) return file;
  }
  last_number_ = first_free_number();
  session_.write(file_for(last_number_), text);
  ++size_;
  return file_for(last_number_);
}

bool is_foreign(const std::string& file) {
  std::error_code unreadable;
  if (!fs::is_regular_file(file, unreadable)) return true;
  std::ifstream stream(file);
  const std::string text(std::istreambuf_iterator<char>(stream), {});
  const std::string opening = "{\"format\":\"" + std::string(kFormat);
  return !opening.starts_with(text) && text.find(kFormat) == std::string::npos;
}

std::vector<std::string> tests_in(const std::string& folder) {
  std::vector<std::string> tests;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (is_test_name(entry.path().filename().string())) tests.push_back(entry.path());
  }
  require(error, folder, "read the folder");
  std::ranges::sort(tests, {},
                    [](const std::string& test) { return std::pair(test.size(), std::string_view(test)); });
  return tests;
}

}  // namespace wp::cli
