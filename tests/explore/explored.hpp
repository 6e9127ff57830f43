// A task, and what each way of exploring it finds.
#pragma once

#include <string>
#include <vector>

#include "merge/merged_query.hpp"
#include "syntax/module.hpp"
#include "testgen/enumerate.hpp"

namespace wp::test {

inline const std::string kListWithKeys =
    "keys { x=nil => keys(x) | x->y',k' * keys(y') => keys(x) }; fields: next, key;";

struct Explored {
  explicit Explored(const std::string& text, Property property = Property::safety)
      : task(syntax::parse_task(text, property)), solver(budget), executor(task, solver, budget) {}

  testgen::Exploration paths(const symbolic::Bounds& bounds = {}, const testgen::Plan& plan = {}) {
    testgen::Exploration result;
    runs.clear();
    const auto keep = [&](const interpret::Replayed& run) { runs.push_back(run); };
    testgen::Enumeration(task, bounds, solver, budget, keep, result, plan).run();
    return result;
  }

  Task task;
  Budget budget;
  smt::Solver solver;
  symbolic::Executor executor;
  std::vector<interpret::Replayed> runs;
};

}  // namespace wp::test
