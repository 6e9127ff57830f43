// linear/system.hpp: conjunctions of linear constraints, decided by elimination. Every "yes" is certain.
#pragma once

#include <span>
#include <vector>

#include "linear/form.hpp"
#include "support/budget.hpp"

namespace wp::linear {

using Constraints = std::vector<Constraint>;
using Keep = std::function<bool(Var)>;

class System {
 public:
  explicit System(Budget& budget, std::span<const Fact> facts = {});

  void assume(const Fact& fact);  // One that is not linear is left out.
  void assume(const Constraint& constraint);
  bool is_exact() const { return exact_; }  // No fact was left out, and none divides.
  const Constraints& constraints() const { return stated_; }

  bool contradictory() const;
  bool implies(const Constraint& goal) const;
  bool implies(const Fact& goal) const;
  // What follows about the kept variables alone, with no redundant constraint.
  Constraints projected(const Keep& keep) const;

 private:
  Form reduced(Form form) const;
  void solve_for_one(const Form& equation);
  bool refutes(std::vector<Form> inequalities, std::size_t next_disequality) const;

  Budget* budget_;
  Constraints stated_;
  std::vector<std::pair<Var, Form>> solved_;  // Each equation, and the variable that it eliminates.
  std::vector<Form> inequalities_;            // These and the next mention no eliminated variable.
  std::vector<Form> disequalities_;
  std::uint32_t quotients_ = 0;
  bool exact_ = true;
  bool absurd_ = false;
};

// Eliminates as many of the other variables as the equations allow, and drops those equations.
Constraints substitute_away(Constraints constraints, const Keep& keep);
// Drops each constraint that the others imply, trying the last first.
Constraints without_redundancy(Constraints constraints, Budget& budget);

}  // namespace wp::linear
