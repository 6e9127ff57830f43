// interpret/replay.hpp: the only way to a Replayed, from which alone Unsafe and Diverges are printed.
//
// replay() checks the initial state against the precondition, runs every step, and checks the ending.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "interpret/machine.hpp"
#include "interpret/witness.hpp"
#include "program/task.hpp"
#include "smt/solver.hpp"
#include "support/budget.hpp"

namespace wp::interpret {

struct Fault {
  FaultKind kind = FaultKind::nil_dereference;
  PointId point{};
  // The faulting command. For a postcondition or a leak, the `return` taken, or else the postcondition.
  Span span;
  std::optional<Address> address;  // That the command went through.
  // The step of the earlier `free`, or of the `new()` or `x := *` that made up an uninitialised pointer.
  std::optional<std::uint64_t> cause;
  std::vector<Address> leaked;
};

// Why a witness was refused: a sentence for users, without its full stop.
struct Mismatch {
  std::string reason;
};

class Replayed {
 public:
  const Witness& witness() const { return witness_; }
  const std::optional<Fault>& fault() const { return fault_; }  // Set if the witness ends in Faults.
  // Where the run stands after 0, 1, ..., witness().steps steps.
  const std::vector<PointId>& points() const { return points_; }
  const State& final_state() const { return final_; }
  // For an endless run, the steps before its repeating part. For Confined, and any other run, all of them.
  std::uint64_t stem() const;
  PointId furthest() const {
    return furthest_;
  }  // For Confined, the last point that the run may still reach.

 private:
  Replayed(Witness witness, std::optional<Fault> fault, std::vector<PointId> points, State final,
           PointId furthest)
      : witness_(std::move(witness)),
        fault_(std::move(fault)),
        points_(std::move(points)),
        final_(std::move(final)),
        furthest_(furthest) {}
  friend std::variant<Replayed, Mismatch> replay(const Task& task, Witness witness, smt::Solver& solver,
                                                 Budget& budget);
  Witness witness_;
  std::optional<Fault> fault_;
  std::vector<PointId> points_;
  State final_;
  PointId furthest_;
};

// Safe on any Witness value, however malformed. It ignores task.property. Throws Exhausted.
std::variant<Replayed, Mismatch> replay(const Task& task, Witness witness, smt::Solver& solver,
                                        Budget& budget);

// Walks through a run one state at a time, so that a long run costs no memory. It is cheap to copy.
//
//   for (Playback at(task.program, run.witness()); !at.done(); at.advance()) show(at.point(), at.state());
class Playback {
 public:
  // Both must outlive it.
  Playback(const Program& program, const Witness& witness)
      : program_(&program), steps_(witness.steps), state_(witness.initial), choices_(witness.choices) {}

  std::uint64_t step() const { return step_; }   // How many commands have run.
  PointId point() const { return point_; }       // The command that runs next,
  const State& state() const { return state_; }  // and the state that it finds.
  std::span<const Choice> choices_left() const { return choices_.left(); }
  bool done() const { return step_ == steps_; }  // The state is the last; point() is the witness's.
  Status advance();                              // Always `running` on a witness that was replayed.

 private:
  const Program* program_;
  std::uint64_t steps_;
  std::uint64_t step_ = 0;
  PointId point_{};
  State state_;
  RecordedChoices choices_;
};

// The kind of fault at which the witness's run stands, whatever its ending claims; empty if there is none.
std::optional<FaultKind> diagnose(const Task& task, const Witness& witness, smt::Solver& solver,
                                  Budget& budget);

}  // namespace wp::interpret
