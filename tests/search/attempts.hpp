// Runs the prover alone, with no refuter beside it, until it has no attempt left.
#pragma once

#include "search/prover.hpp"
#include "syntax/module.hpp"

namespace wp::search {

struct Attempts {
  explicit Attempts(Task question) : task(std::move(question)) {
    while (!theorem && prover.has_attempts_left()) theorem = prover.attempt();
  }
  explicit Attempts(const std::string& text, Property property = Property::termination)
      : Attempts(syntax::parse_task(text, property)) {}

  Task task;
  Budget budget;
  smt::Solver solver{budget};
  Log log;
  Prover prover{task, solver, budget, log};
  std::optional<kernel::Theorem> theorem;
};

}  // namespace wp::search
