// cli/while_explore/test_folder.hpp: a folder of numbered tests, test000001.json and so on.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/session.hpp"
#include "interpret/replay.hpp"

namespace wp::cli {

// Everything here throws InputError if the folder cannot be used.
class TestFolder {
 public:
  // Makes the folder, or removes the tests that an earlier run left in it. With no path, it makes a new one.
  TestFolder(Session& session, const std::optional<std::string>& path);

  std::string add(const Task& task, const interpret::Replayed& run);  // Gives the path of the test.
  const std::string& path() const { return path_; }
  std::uint64_t size() const { return size_; }

 private:
  Session& session_;
  std::string path_;
  std::uint64_t size_ = 0;
};

std::vector<std::string> tests_in(const std::string& folder);  // Their paths, in order.

// Refuses an output that would replace the program or its definitions.
void protect_inputs(const CommonOptions& options, const std::string& output);

}  // namespace wp::cli
