// synth/requirement.hpp: for which constants the final state of a run satisfies the postcondition.
//
// The refuter asks whether every value of the symbols does; here some value is enough. The postcondition is
// unfolded as a precondition would be, and each cell that comes out is laid over a cell of the run.
#pragma once

#include <vector>

#include "symbolic/unfolder.hpp"
#include "synth/constants.hpp"

namespace wp::synth {

class Requirement {
 public:
  // The task has a postcondition. The solver and the budget must outlive this.
  Requirement(const Task& task, smt::Solver& solver, Budget& budget);
  Requirement(const Requirement&) = delete;
  Requirement& operator=(const Requirement&) = delete;
  ~Requirement() = default;

  bool depends_on_constants(const symbolic::Path& end) const;

  struct Ways {
    std::vector<Constants> constants;  // Each implies the ones given.
    bool complete = true;              // No other constants will do.
  };
  Ways ways_to_meet(const symbolic::Path& end, const Constants& constants) const;

 private:
  std::vector<Var> variables_;
  Task as_predicate_;  // Its last definition is the postcondition, with variables_ as its parameters.
  symbolic::Unfolder unfolder_;
  smt::Solver* solver_;
  Budget* budget_;
};

}  // namespace wp::synth
