// soundness/oracle.hpp: looks for a counterexample to a claim by running the interpreter on random small
// heaps.
//
// What it finds owes nothing to the kernel or the refuter. Each function describes what it found, or gives
// "".
#pragma once

#include <optional>
#include <string>

#include "interpret/state.hpp"
#include "kernel/proof.hpp"
#include "program/task.hpp"
#include "smt/solver.hpp"
#include "soundness/dice.hpp"

namespace wp::test {

class Oracle {
 public:
  explicit Oracle(unsigned seed) : dice_(seed) {}

  std::string refute(const Task& task);
  // If a proof is right then so is each of its sequents, and a wrong step shows there first.
  std::string refute(const Task& task, const kernel::Proof& proof);

  // Finding nothing in a sequent means nothing if no state of it was tried.
  struct Tally {
    int tried = 0;
    int missed = 0;  // No state was found, though the heap is not known to be contradictory.
  };
  const Tally& sequents() const { return sequents_; }

 private:
  std::string refute(const Task& task, const kernel::Proof& proof, const kernel::Node& node, int samples);
  std::string run(const Task& task, const kernel::Proof& proof, const kernel::Postcondition& outlets,
                  PointId point, interpret::State state);
  bool fails(const interpret::State& state, const Formula& formula, const Definitions& definitions);

  Tally sequents_;
  Dice dice_;
  Budget budget_;
  smt::Solver solver_{budget_};
};

}  // namespace wp::test
