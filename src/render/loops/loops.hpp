// render/loops/loops.hpp: what a checked proof says about each loop: its invariant, and why it ends.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kernel/certify.hpp"
#include "program/task.hpp"

namespace wp::render {

struct LoopAccount {
  Span span;
  std::vector<std::string> invariant;      // Its disjuncts. None if the loop is never reached.
  std::optional<std::string> termination;  // Set if the theorem is about termination.
};

struct Explanation {
  std::vector<LoopAccount> loops;        // In source order.
  std::vector<std::string> definitions;  // Of the derived predicates that the invariants use.
};

Explanation explanation_of(const Task& task, const kernel::Theorem& theorem);

}  // namespace wp::render
