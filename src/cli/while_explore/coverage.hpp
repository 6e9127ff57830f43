// cli/while_explore/coverage.hpp: which lines and branches of the user's text the paths reach.
//
// Each comparison or `*` in the condition of an `if` or a `while` is two branches.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "render/json/envelope.hpp"
#include "testgen/enumerate.hpp"

namespace wp::cli {

class Coverage {
 public:
  Coverage(const Task& task, std::span<const testgen::Exploration::Reach> reached_points);

  std::string text() const;
  render::Json json() const;

 private:
  struct MissedBranch {
    Span condition;
    bool outcome = true;
  };
  std::string missed_lines_text() const;

  const Sources& sources_;
  std::size_t lines_ = 0, branches_ = 0;
  std::vector<std::uint32_t> missed_lines_;
  std::vector<MissedBranch> missed_branches_;
};

}  // namespace wp::cli
