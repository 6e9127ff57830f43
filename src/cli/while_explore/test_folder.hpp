// cli/while_explore/test_folder.hpp: a folder of numbered tests, test000001.json and so on.
//
// A file is taken for a test of an earlier run only if both its name and its content are ones that we write.
// No other file is ever replaced or removed.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/session.hpp"
#include "interpret/replay.hpp"

namespace wp::cli {

// Everything here throws InputError if the folder cannot be used.
class TestFolder {
 public:
  // Makes the folder if need be. With no path, it makes a new one. `tasks` are those of this run.
  TestFolder(Session& session, const std::optional<std::string>& path, std::span<const Task> tasks);

  // Both give the path of the test. The first test that is added for a specification replaces its earlier
  // ones.
  std::string add(const Task& task, const interpret::Replayed& run);
  std::string add_beside_the_others(const Task& task, const interpret::Replayed& run);

  const std::string& path() const { return path_; }
  std::uint64_t size() const { return size_; }                   // Of this run.
  std::size_t earlier_tests() const { return earlier_.size(); }  // That are left.

 private:
  std::string file_for(std::uint64_t number) const;
  std::uint64_t first_free_number() const;
  bool is_replaced_by(const Task& task, const std::string& specification) const;

  Session& session_;
  std::string path_;
  std::vector<std::string> specifications_;       // Of this run. Each is a name, or null, as JSON.
  std::map<std::uint64_t, std::string> earlier_;  // The specification of each, by number.
  std::uint64_t size_ = 0, last_number_ = 0;
  const Task* last_task_ = nullptr;
};

// The paths of the files that are named like tests, in order.
std::vector<std::string> tests_in(const std::string& folder);
// Whether it is JSON, or other text, of some other origin. A test that was cut short is not.
bool is_foreign(const std::string& file);

}  // namespace wp::cli
