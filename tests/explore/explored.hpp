// A task, and what each way of exploring it finds.
#pragma once

#include <string>
#include <vector>

#include "explore/enumerate.hpp"
#include "explore/merge.hpp"
#include "syntax/module.hpp"

namespace wp::test {

inline const std::string kListWithKeys =
    "keys { x=nil => keys(x) | x->y',k' * keys(y') => keys(x) }; fields: next, key;";

struct Explored {
  explicit Explored(const std::string& text, Property property = Property::safety)
      : task(syntax::parse_task(text, property)), solver(budget), executor(task, solver, budget) {}

  explore::Exploration paths(const explore::Bounds& bounds = {}) {
    explore::Exploration result;
    runs.clear();
    const auto keep = [&](const interpret::Replayed& run) { runs.push_back(run); };
    explore::enumerate_paths(task, bounds, solver, budget, keep, result);
    return result;
  }

  Task task;
  Budget budget;
  smt::Solver solver;
  explore::Executor executor;
  std::vector<interpret::Replayed> runs;
};

}  // namespace wp::test
