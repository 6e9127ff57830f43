// cli/while_explore/options.hpp: what while_explore is asked to do, and its three ways to do it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/session.hpp"

namespace wp::cli {

struct ExploreOptions {
  std::optional<std::uint64_t> iterations;  // Chosen to suit the program, if absent.
  std::optional<std::uint64_t> cells;
  std::uint64_t unfoldings = 0;
  std::uint64_t most_tests = 100'000;
  bool merge = false;
  std::optional<std::string> folder;
  std::optional<std::string> script;
  std::optional<std::string> replay;
};

Status generate_tests(Session& session, const ExploreOptions& options);
Status check_merged(Session& session, const ExploreOptions& options);  // --merge, --smt2 or both.
Status replay_tests(Session& session, const std::string& path);

}  // namespace wp::cli
