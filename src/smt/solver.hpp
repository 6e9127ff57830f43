// smt/solver.hpp: questions about integers and sequences. Z3 starts with the first question, not before.
//
// Every call honours the budget's deadline and throws Exhausted when it passes. "The solver does not know"
// is never reported as an answer.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "logic/expr.hpp"
#include "support/budget.hpp"

namespace wp::smt {

enum class Answer : std::uint8_t { satisfiable, unsatisfiable, unknown };

struct Solution {
  Answer answer = Answer::unknown;
  std::vector<std::string> values;  // Decimal, one per variable asked for, when satisfiable.
  std::map<Var, std::vector<std::string>>
      sequences;  // For a sequence, this holds instead. If absent, it is empty.
};

class Solver {
 public:
  explicit Solver(Budget& budget);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  // Whether the facts can hold together, and if so for which values of `wanted`.
  Solution solve(std::span<const Fact> facts, std::span<const Var> wanted = {});
  // True only if the assumptions certainly imply every goal. With no goal it asks nothing.
  bool implies(std::span<const Fact> assumptions, std::span<const Fact> goals);

  // Whether it has ever left a question undecided.
  bool has_given_up() const { return has_given_up_; }

 private:
  struct Engine;
  bool implies_with_sequences(std::span<const Fact> assumptions, std::span<const Fact> goals);
  Solution ask(std::span<const Fact> facts, std::span<const Fact> refuted, std::span<const Var> wanted);

  Budget* budget_;
  std::shared_ptr<Engine> engine_;
  bool has_given_up_ = false;
};

}  // namespace wp::smt
