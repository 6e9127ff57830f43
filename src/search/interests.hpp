// search/interests.hpp: what a task asks about sequences. The search keeps no kind of fact that it does not.
#pragma once

#include "program/task.hpp"

namespace wp::search {

struct Interests {
  explicit Interests(const Task& task);

  bool sizes = false, sums = false, members = false;
  std::vector<Expr> constants;  // Those that stand before `in` or `notin`,
  std::vector<Var> variables;   // and likewise the program's variables.
};

bool applies(Expr::Op op, const Fact& fact);  // An operator on sequences.

}  // namespace wp::search
